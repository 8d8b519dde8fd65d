import type { HookEvent } from '../../../agent/hooks/events.ts';
import type { Hook, SettingsInput } from '../../../agent/settings/schema.ts';

/** One hook, with all that says when it runs. `place` is its group's index, then its own. */
export interface PlacedHook {
  event: HookEvent;
  matcher?: string;
  hook: Hook;
  place?: [number, number];
}

export const hooksIn = ({ hooks = {} }: SettingsInput): PlacedHook[] =>
  Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ matcher, hooks }, group) =>
      hooks.map((hook, index): PlacedHook => ({ event: event as HookEvent, matcher, hook, place: [group, index] })),
    ),
  );

export const occasionText = ({ event, matcher, hook }: PlacedHook): string =>
  [event, matcher, hook.if].filter(Boolean).join(' · ');

export function hookText(hook: Hook): string {
  if (hook.type === 'command') return [hook.command, ...(hook.args ?? [])].join(' ');
  return hook.type === 'http' ? `POST ${hook.url}` : hook.prompt;
}

/** Takes `before` out and puts `after` in: in the same place, if it runs on the same occasion. */
export function replaceHook(
  hooks: SettingsInput['hooks'],
  before?: PlacedHook,
  after?: PlacedHook,
): SettingsInput['hooks'] {
  const next = structuredClone(hooks ?? {});
  const stays = after && before?.event === after.event && before.matcher === after.matcher;
  if (before?.place) {
    const [group, index] = before.place;
    const groups = next[before.event] ?? [];
    groups[group]?.hooks.splice(index, 1, ...(stays ? [after.hook] : []));
    next[before.event] = groups.filter((group) => group.hooks.length);
    if (!next[before.event]?.length) delete next[before.event];
  }
  if (after && !stays)
    next[after.event] = [...(next[after.event] ?? []), { matcher: after.matcher, hooks: [after.hook] }];
  return next;
}

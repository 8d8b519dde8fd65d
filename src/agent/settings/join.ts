import { HookEvent } from '../hooks/events.ts';
import { Behavior } from '../log/records.ts';
import { withoutGaps } from './salvage.ts';
import type { SettingsInput } from './schema.ts';

/** The first layer outranks the second. Rules and hooks are joined, the first layer's first, each standing once. */
export function joinLayers(over: SettingsInput, under: SettingsInput): SettingsInput {
  const joined = { ...under, ...withoutGaps(over) };
  if (over.gates && under.gates) joined.gates = { ...under.gates, ...over.gates };
  if (over.permissions && under.permissions) {
    joined.permissions = { ...under.permissions, ...over.permissions };
    for (const behavior of Behavior.options) {
      const rules = distinct(over.permissions[behavior], under.permissions[behavior]);
      if (rules.length) joined.permissions[behavior] = rules;
    }
  }
  if (over.hooks && under.hooks) {
    joined.hooks = {};
    for (const event of HookEvent.options) {
      const groups = distinct(over.hooks[event], under.hooks[event]);
      if (groups.length) joined.hooks[event] = groups;
    }
  }
  return joined;
}

export const distinct = <Item>(first: Item[] = [], second: Item[] = []): Item[] => [
  ...new Map([...first, ...second].map((item) => [JSON.stringify(item), item])).values(),
];

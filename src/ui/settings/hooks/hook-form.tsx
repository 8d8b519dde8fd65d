import { Play } from 'lucide-react';
import { HookEvent } from '../../../agent/hooks/events.ts';
import { WHEN_IT_RUNS } from '../../../agent/hooks/guide.ts';
import { withoutGaps } from '../../../agent/settings/salvage.ts';
import { type Hook, HookGroup } from '../../../agent/settings/schema.ts';
import { useLanguage, useMessages } from '../../i18n/language.ts';
import { Button } from '../../kit/button.tsx';
import { Select, TextArea, TextField } from '../../kit/fields.tsx';
import { useShown } from '../context.ts';
import { Form, FormActions, HeadersField, headersText, parseHeaders, useDraft } from '../form.tsx';
import type { PlacedHook } from './describe.ts';
import { messages } from './messages.ts';

const NEW: PlacedHook = { event: 'PreToolUse', hook: { type: 'command', command: '' } };

function draftOf({ event, matcher = '', hook }: PlacedHook) {
  const all = { command: '', args: undefined, url: '', headers: undefined, prompt: '', model: '', if: '', ...hook };
  return {
    ...all,
    event,
    matcher,
    args: all.args?.join('\n') ?? '',
    headers: headersText(all.headers),
    timeout: String(hook.timeout ?? ''),
  };
}

function parse({ matcher, args, headers, timeout, model, url, if: condition, ...rest }: ReturnType<typeof draftOf>) {
  const hook = withoutGaps({
    ...rest,
    url: url.trim(),
    args: args ? args.split('\n') : undefined,
    headers: parseHeaders(headers),
    model: model || undefined,
    if: condition.trim() || undefined,
    timeout: timeout ? Number(timeout) : undefined,
  });
  return HookGroup.safeParse({ matcher: matcher.trim() || undefined, hooks: [hook] });
}

interface HookFormProps {
  initial?: PlacedHook;
  onSave(placed: PlacedHook): unknown;
  onTry(placed: PlacedHook): void;
  onCancel(): void;
}

export function HookForm({ initial = NEW, onSave, onTry, onCancel }: HookFormProps) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { models } = useShown().settings;
  const start = draftOf(initial);
  const { draft, field, check } = useDraft(start, parse);
  const ifValid = (act: (placed: PlacedHook) => unknown) => () => {
    const { matcher, hooks: [hook] = [] } = check() ?? {};
    return hook && act({ event: draft.event, matcher, hook });
  };
  const types = (Object.keys(t.types) as Hook['type'][]).map((value) => ({ value, label: t.types[value] }));
  const modelOptions = [{ value: '', label: t.sessionModel }, ...models.map(({ id }) => ({ value: id, label: id }))];
  return (
    <Form onSubmit={ifValid(onSave)}>
      <Select
        label={t.event}
        hint={WHEN_IT_RUNS[draft.event][language]}
        options={HookEvent.options.map((value) => ({ value, label: value }))}
        {...field('event')}
      />
      <div className="row setting-line">
        <TextField
          className="grow"
          label={t.matcher}
          hint={t.matcherHint}
          placeholder="Edit|Write"
          mono
          {...field('matcher')}
        />
        <TextField
          className="grow"
          label={t.condition}
          hint={t.conditionHint}
          placeholder="Edit(src/**)"
          mono
          {...field('if')}
        />
      </div>
      <div className="row setting-line">
        <Select className="grow" label={t.type} options={types} {...field('type')} />
        <TextField className="grow" label={t.timeout} inputMode="decimal" {...field('timeout')} />
      </div>
      {draft.type === 'command' && (
        <TextArea label={t.command} hint={t.commandHint} mono rows={3} {...field('command')} />
      )}
      {draft.type === 'command' && start.args && (
        <TextArea label={t.args} hint={t.argsHint} mono rows={2} {...field('args')} />
      )}
      {draft.type === 'http' && (
        <TextField label={t.url} placeholder="https://audit.example/events" mono {...field('url')} />
      )}
      {draft.type === 'http' && <HeadersField {...field('headers')} />}
      {draft.type === 'prompt' && <TextArea label={t.prompt} hint={t.promptHint} rows={3} {...field('prompt')} />}
      {draft.type === 'prompt' && <Select label={t.model} options={modelOptions} {...field('model')} />}
      <FormActions onCancel={onCancel}>
        <Button icon={Play} onClick={ifValid(onTry)}>
          {t.try}
        </Button>
      </FormActions>
    </Form>
  );
}

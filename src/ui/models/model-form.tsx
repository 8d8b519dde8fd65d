import { useState } from 'react';
import { ModelSettings } from '../../agent/settings/schema.ts';
import type { ConnectionProblem } from '../../models/diagnosis.ts';
import { ax } from '../../worker/connect.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Select, TextField } from '../kit/fields.tsx';
import { reveal } from '../kit/keys.ts';
import { useBusy } from '../kit/use-busy.ts';
import { AdvancedFields } from './advanced-fields.tsx';
import { messages } from './messages.ts';
import { draftOf, type ModelDraft, settingsOf } from './model-draft.ts';
import { ProblemNotice } from './problem-notice.tsx';

interface ModelFormProps {
  initial?: ModelSettings;
  onSave(model: ModelSettings): unknown;
  onCancel?(): void;
}

const ServerSettings = ModelSettings.pick({ api: true, baseUrl: true, apiKey: true, headers: true }).strip();

/** Asks for a server, lists its models, and saves the chosen one once it has answered a real request. */
export function ModelForm({ initial, onSave, onCancel }: ModelFormProps) {
  const t = useMessages(messages);
  const [draft, setDraft] = useState(() => draftOf(initial));
  /** Unset until the server has been asked. Empty when it gives no list, and the name is typed. */
  const [offered, setOffered] = useState<{ name: string; contextTokens?: number }[] | undefined>(initial && []);
  const [problem, setProblem] = useState<ConnectionProblem>();
  const [invalid, setInvalid] = useState<PropertyKey[]>([]);
  const [busy, during] = useBusy();

  const change = (fields: Partial<ModelDraft>) => setDraft((earlier) => ({ ...earlier, ...fields }));
  const choose = (model?: { name: string; contextTokens?: number }) =>
    change({ name: model?.name ?? '', ...(model?.contextTokens && { contextTokens: `${model.contextTokens}` }) });

  function checked<Value>(result: { data?: Value; error?: { issues: { path: PropertyKey[] }[] } }): Value | undefined {
    setInvalid(result.error?.issues.flatMap((issue) => issue.path.slice(0, 1)) ?? []);
    return result.data;
  }

  async function list() {
    const server = checked(ServerSettings.safeParse(settingsOf(draft)));
    const found = server && (await ax.listModels(server));
    if (!found) return;
    if ('problem' in found) return setProblem(found.problem);
    setOffered(found.models);
    change({ baseUrl: found.baseUrl });
    if (found.models.every(({ name }) => name !== draft.name) && found.models[0]) choose(found.models[0]);
  }

  async function save(test: boolean) {
    const model = checked(ModelSettings.safeParse(settingsOf(draft)));
    if (!model) return;
    const outcome = test ? await ax.testModel(model) : {};
    if ('problem' in outcome) setProblem(outcome.problem as ConnectionProblem);
    else await onSave(!test && problem?.cause === 'tools-off' ? { ...model, toolCalls: 'text' } : model);
  }

  const run = async (work: () => Promise<void>) => {
    setProblem(undefined);
    await during(work);
  };
  const field = (key: Exclude<keyof ModelDraft, 'stream'>) => ({
    label: t.labels[key],
    value: draft[key],
    error: invalid.includes(key) ? (key === 'baseUrl' ? t.badAddress : t.badValue) : undefined,
    onChange: (value: string) => change({ [key]: value }),
  });

  return (
    <form className="stack" onSubmit={() => run(offered ? () => save(true) : list)}>
      <TextField {...field('baseUrl')} inputMode="url" placeholder="http://localhost:11434/v1" hint={t.addressHint} />
      <TextField {...field('apiKey')} type="password" hint={t.keyHint} />
      {offered && (
        <>
          {offered.length > 0 ? (
            <Select
              {...field('name')}
              options={offered.map(({ name }) => ({ value: name, label: name }))}
              onChange={(name) => choose(offered.find((model) => model.name === name))}
            />
          ) : (
            <TextField {...field('name')} />
          )}
          <TextField {...field('contextTokens')} inputMode="numeric" placeholder="32768" hint={t.contextHint} />
        </>
      )}
      <AdvancedFields {...{ draft, field, change, invalid }} />
      <div className="row wrap">
        <Button type="submit" variant="primary" busy={busy}>
          {offered ? t.testAndSave : t.connect}
        </Button>
        {offered && (
          <Button disabled={busy} onClick={() => run(list)}>
            {t.list}
          </Button>
        )}
        {offered && (problem || initial) && <Button onClick={() => run(() => save(false))}>{t.saveUntested}</Button>}
        {!offered && problem && <Button onClick={() => setOffered([])}>{t.typeName}</Button>}
        {onCancel && (
          <Button variant="quiet" onClick={onCancel}>
            {t.cancel}
          </Button>
        )}
      </div>
      {problem && (
        <div ref={reveal}>
          <ProblemNotice problem={problem} />
        </div>
      )}
    </form>
  );
}

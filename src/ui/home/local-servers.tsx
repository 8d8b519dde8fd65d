import { ChevronRight, LoaderCircle, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { ModelSettings } from '../../agent/settings/schema.ts';
import type { ConnectionProblem } from '../../models/diagnosis.ts';
import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Notice } from '../kit/notice.tsx';
import { ModelForm } from '../models/model-form.tsx';
import { ProblemNotice } from '../models/problem-notice.tsx';
import { messages } from './messages.ts';

/** Where Ollama, LM Studio, llama.cpp and vLLM listen unless they are told otherwise. */
export const USUAL_SERVERS = [11434, 1234, 8080, 8000].map((port) => `http://localhost:${port}/v1`);

const hostOf = (address: string) => new URL(address).host;

async function lookAt(baseUrl: string) {
  const server = { api: 'openai-chat', baseUrl } as const;
  const found = await ax.listModels(server);
  if ('problem' in found) {
    // A closed port, or one that another kind of program holds, is nothing to mend.
    const silent = ['unreachable', 'not-an-api'].includes(found.problem.cause);
    return { baseUrl, models: [], problem: silent ? undefined : found.problem };
  }
  const models = found.models
    .filter(({ name }) => name && !/embed|rerank/i.test(name))
    .map((model) => ModelSettings.parse({ ...server, baseUrl: found.baseUrl, id: model.name, ...model }));
  return { baseUrl, models, empty: models.length === 0 };
}

interface LocalServersProps {
  addresses: string[];
  onSave(model: ModelSettings): unknown;
}

/** Asks each address for its models as soon as it is drawn. A click on one tests it, and saves it. */
export function LocalServers({ addresses, onSave }: LocalServersProps) {
  const t = useMessages(messages).local;
  const [round, setRound] = useState(0);
  const { value: servers, error } = useQuery(() => Promise.all(addresses.map(lookAt)), [round]);
  const [trial, setTrial] = useState<{ model: ModelSettings; problem?: ConnectionProblem }>();

  async function tryModel(model: ModelSettings) {
    setTrial({ model });
    const outcome = await ax.testModel(model);
    if ('problem' in outcome) setTrial({ model, problem: outcome.problem });
    else await onSave(model);
  }

  if (error) return <Notice tone="bad">{error}</Notice>;
  if (trial?.problem) {
    const initial = trial.problem.cause === 'tools-off' ? { ...trial.model, toolCalls: 'text' as const } : trial.model;
    return (
      <>
        <ProblemNotice problem={trial.problem} />
        <ModelForm initial={initial} onSave={onSave} onCancel={() => setTrial(undefined)} />
      </>
    );
  }
  if (trial || !servers)
    return (
      <p className="row muted" role="status">
        <LoaderCircle className="spinner" />
        {trial ? t.testing(trial.model.name) : t.looking}
      </p>
    );

  const answering = servers.filter(({ models, problem, empty }) => models.length > 0 || problem || empty);
  return (
    <>
      {answering.length === 0 && <Notice title={t.none}>{t.noneAdvice(addresses.map(hostOf).join(', '))}</Notice>}
      {answering.map(({ baseUrl, models, problem, empty }) => (
        <div key={baseUrl} className="stack tight">
          <h3 className="section-title">{hostOf(baseUrl)}</h3>
          {problem?.cause === 'key' ? <Notice>{t.needsKey}</Notice> : problem && <ProblemNotice problem={problem} />}
          {empty && <Notice>{t.empty}</Notice>}
          {models.map((model) => (
            <button key={model.name} type="button" className="line-button" onClick={() => tryModel(model)}>
              <span className="grow truncate">{model.name}</span>
              <ChevronRight className="muted" />
            </button>
          ))}
        </div>
      ))}
      <div>
        <Button small icon={RefreshCw} onClick={() => setRound(round + 1)}>
          {t.again}
        </Button>
      </div>
    </>
  );
}

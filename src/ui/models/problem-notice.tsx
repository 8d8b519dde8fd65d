import type { ConnectionProblem, ServerKind } from '../../models/diagnosis.ts';
import { useMessages } from '../i18n/language.ts';
import { Notice } from '../kit/notice.tsx';
import { Code } from '../markdown/code.tsx';
import { messages } from './messages.ts';

const SERVERS = { ollama: 'Ollama', vllm: 'vLLM', 'llama.cpp': 'llama.cpp', 'lm-studio': 'LM Studio' };

/** How each server is started so that the problem goes away. */
const FIXES: Partial<Record<ConnectionProblem['cause'], Partial<Record<ServerKind, string>>>> = {
  cors: {
    ollama: `OLLAMA_ORIGINS=${location.origin} ollama serve`,
    vllm: `vllm serve … --allowed-origins '["${location.origin}"]'`,
    'llama.cpp': `llama-server … --cors-origins ${location.origin}`,
    'lm-studio': 'lms server start --cors',
  },
  'tools-off': {
    vllm: 'vllm serve … --enable-auto-tool-choice --tool-call-parser <parser>',
    'llama.cpp': 'llama-server … --jinja',
  },
};

export function ProblemNotice({ problem: { cause, server, detail } }: { problem: ConnectionProblem }) {
  const t = useMessages(messages);
  const [title, advice] = t.problems[cause];
  const fixes = Object.entries(FIXES[cause] ?? {}).filter(([kind]) => server === 'other' || kind === server);
  return (
    <Notice tone="bad" title={title}>
      <p>{advice}</p>
      {fixes.map(([kind, command]) => (
        <div key={kind} className="model-fix">
          <span className="small">{SERVERS[kind as keyof typeof SERVERS]}</span>
          <Code text={command} />
        </div>
      ))}
      <p className="model-fix small muted">{detail}</p>
    </Notice>
  );
}

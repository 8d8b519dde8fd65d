import { CornerDownRight } from 'lucide-react';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { suggestion } from '../composer/suggestion.ts';
import { useQuery } from '../data/use-query.ts';
import { useWorkspace } from '../folders/use-workspaces.ts';
import { useMessages } from '../i18n/language.ts';
import { messages } from './welcome-messages.ts';

/** Prompts that fit what the folder holds. */
function suited(names: string[], isSample: boolean) {
  if (isSample) return 'sample';
  if (names.length === 0) return 'empty';
  return names.some((name) => /\.(docx|xlsx|pptx|pdf|hwpx?|csv)$/i.test(name)) && !names.includes('package.json')
    ? 'documents'
    : 'code';
}

export default function Welcome({ summary }: { summary: Summary }) {
  const t = useMessages(messages);
  const workspace = useWorkspace(summary.workspace);
  const top = useQuery(() => ax.listDirectory(summary.workspace, ''), [summary.workspace]);
  const names = top.value?.map((entry) => entry.name);
  const isSample = workspace?.kind === 'browser' && /^invoice( \d+)?$/.test(workspace.name);
  return (
    <div className="welcome stack">
      <h2>{t.ask(summary.folder)}</h2>
      <div className="welcome-prompts">
        {names &&
          t.prompts[suited(names, isSample)].map((prompt) => (
            <button key={prompt} type="button" className="line-button" onClick={() => suggestion.set(prompt)}>
              <CornerDownRight className="muted" />
              {prompt}
            </button>
          ))}
      </div>
    </div>
  );
}

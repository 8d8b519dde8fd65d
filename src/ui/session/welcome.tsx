import { CornerDownRight } from 'lucide-react';
import type { Summary } from '../../agent/log/summary.ts';
import { isDocument } from '../../agent/ports/documents.ts';
import { ax } from '../../worker/connect.ts';
import { suggestion } from '../composer/suggestion.ts';
import { useQuery } from '../data/use-query.ts';
import { useWorkspace } from '../folders/use-workspaces.ts';
import { samplePrompts } from '../home/sample-prompts.ts';
import { useMessages } from '../i18n/language.ts';
import { messages } from './welcome-messages.ts';

/** Prompts that fit what the folder holds. */
function suited(names: string[]) {
  if (names.length === 0) return 'empty';
  return names.some((name) => isDocument(name) || /\.csv$/i.test(name)) && !names.includes('package.json')
    ? 'documents'
    : 'code';
}

export default function Welcome({ summary }: { summary: Summary }) {
  const t = useMessages(messages);
  const workspace = useWorkspace(summary.workspace);
  const top = useQuery(() => ax.listDirectory(summary.workspace, ''), [summary.workspace]);
  const names = top.value?.map((entry) => entry.name);
  const ofSample = Object.entries(useMessages(samplePrompts)).find(
    ([sample]) => workspace?.kind === 'browser' && workspace.name.replace(/ \d+$/, '') === sample,
  )?.[1];
  return (
    <div className="welcome stack">
      <h2>{t.ask(summary.folder)}</h2>
      <div className="welcome-prompts">
        {names &&
          (ofSample ?? t.prompts[suited(names)]).map((prompt) => (
            <button key={prompt} type="button" className="line-button" onClick={() => suggestion.set(prompt)}>
              <CornerDownRight className="muted" />
              {prompt}
            </button>
          ))}
      </div>
    </div>
  );
}

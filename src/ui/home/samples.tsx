import { CodeXml, FileSpreadsheet, Play } from 'lucide-react';
import { useState } from 'react';
import type { SampleName } from '../../worker/api/workspaces.ts';
import { ax } from '../../worker/connect.ts';
import { submit } from '../composer/submit.ts';
import { useMessages } from '../i18n/language.ts';
import { startSession } from '../session/start.ts';
import { messages } from './messages.ts';
import { samplePrompts } from './sample-prompts.ts';
import { Tile } from './tile.tsx';

const SAMPLES = [
  { name: 'invoice', icon: CodeXml },
  { name: 'sales', icon: FileSpreadsheet },
] as const;

/** A click on a prompt opens a fresh copy of its sample and sends it. */
export function Samples() {
  const t = useMessages(messages);
  const prompts = useMessages(samplePrompts);
  const [opening, setOpening] = useState<SampleName>();

  async function open(name: SampleName, prompt?: string) {
    setOpening(name);
    const session = await ax
      .openSample(name)
      .then(startSession)
      .finally(() => setOpening(undefined));
    if (prompt) await submit((await ax.openSession(session)).summary, prompt);
  }

  return (
    <section className="home-section stack">
      <h2 className="section-title">{t.orSample}</h2>
      <fieldset className="tiles" disabled={Boolean(opening)}>
        {SAMPLES.map(({ name, icon }) => (
          <div key={name} className="sample">
            <Tile icon={icon} {...t.samples[name]} busy={opening === name} onClick={() => open(name)} />
            {prompts[name].map((prompt) => (
              <button key={prompt} type="button" className="line-button" onClick={() => open(name, prompt)}>
                <Play className="muted" />
                {prompt}
              </button>
            ))}
          </div>
        ))}
      </fieldset>
    </section>
  );
}

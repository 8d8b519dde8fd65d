import { Play } from 'lucide-react';
import { useState } from 'react';
import { messageOf } from '../../../agent/failure.ts';
import { samplePayload } from '../../../agent/hooks/guide.ts';
import { parseSettingsText } from '../../../agent/settings/parse.ts';
import type { HookTrial } from '../../../worker/api/trials.ts';
import { ax } from '../../../worker/connect.ts';
import { formatDuration } from '../../i18n/format.ts';
import { useLanguage, useMessages } from '../../i18n/language.ts';
import { Button } from '../../kit/button.tsx';
import { Dialog } from '../../kit/dialog.tsx';
import { TextArea } from '../../kit/fields.tsx';
import { Notice } from '../../kit/notice.tsx';
import { useShown } from '../context.ts';
import { Facts } from '../facts.tsx';
import { hookText, type PlacedHook } from './describe.ts';
import { messages } from './messages.ts';

const TONES = { ok: 'good', blocked: 'warn', failed: 'bad', 'timed-out': 'bad' } as const;

function Outcome({ run }: { run: HookTrial }) {
  const t = useMessages(messages);
  const effects = JSON.stringify(run.effects);
  const facts = Object.entries({
    [t.exitCode]: run.exitCode?.toString(),
    stdout: run.stdout,
    stderr: run.stderr,
    [t.effects]: effects === '{}' ? '' : effects,
    [t.changes]: run.changes?.map(({ path }) => path).join(', '),
  }).flatMap(([name, text]): [string, string][] => (text ? [[name, text.trim()]] : []));
  return (
    <Notice tone={TONES[run.outcome]} title={`${t.outcomes[run.outcome]} · ${formatDuration(run.ms, useLanguage())}`}>
      <p>{run.problem}</p>
      <Facts pairs={facts} />
    </Notice>
  );
}

export function HookTrialDialog({ placed, onClose }: { placed: PlacedHook; onClose(): void }) {
  const t = useMessages(messages);
  const { workspace } = useShown();
  const [payload, setPayload] = useState(() => JSON.stringify(samplePayload(placed), null, 2));
  const [trial, setTrial] = useState<{ busy?: boolean; run?: HookTrial; error?: string }>({});

  async function run() {
    setTrial({ busy: true });
    try {
      setTrial({ run: await ax.tryHook(placed.event, placed.hook, parseSettingsText(payload), workspace) });
    } catch (error) {
      setTrial({ error: messageOf(error) });
    }
  }

  const actions = (
    <Button variant="primary" icon={Play} busy={trial.busy} onClick={run}>
      {t.run}
    </Button>
  );
  return (
    <Dialog title={t.try} wide actions={actions} onClose={onClose}>
      <pre className="output">{hookText(placed.hook)}</pre>
      <TextArea
        label={t.payload}
        hint={t.payloadHint}
        error={trial.error}
        mono
        rows={13}
        value={payload}
        onChange={setPayload}
      />
      {trial.run && <Outcome run={trial.run} />}
    </Dialog>
  );
}

import { useState } from 'react';
import type { Attempt } from '../../../worker/api/trials.ts';
import { ax } from '../../../worker/connect.ts';
import { useQuery } from '../../data/use-query.ts';
import { useMessages } from '../../i18n/language.ts';
import { Button } from '../../kit/button.tsx';
import { Loaded } from '../../kit/empty-state.tsx';
import { Select, TextField } from '../../kit/fields.tsx';
import { Notice } from '../../kit/notice.tsx';
import { useShown } from '../context.ts';
import { Form } from '../form.tsx';
import { messages } from './messages.ts';

const EXAMPLES: Record<Attempt['kind'], string> = {
  Bash: 'rm -r build',
  Edit: 'src/main.ts',
  Read: '.env',
  WebFetch: 'https://docs.example/guide',
  mcp: 'mcp__wiki__search',
};
const TONES = { allow: 'good', ask: 'warn', deny: 'bad' } as const;

/** Follows the settings, so that the effect of a new rule shows at once. */
function Outcome({ attempt }: { attempt: Attempt }) {
  const t = useMessages(messages);
  const { workspace } = useShown();
  const query = useQuery(() => ax.explainPermission(attempt, workspace), [attempt, workspace], ['settings']);
  return (
    <Loaded query={query}>
      {({ ruling, changed }) => (
        <Notice tone={TONES[ruling?.behavior ?? 'allow']} title={t.behaviors[ruling?.behavior ?? 'allow']}>
          <p>
            {ruling ? Reflect.get(t.by, ruling.layer) : t.harmless} <code>{ruling?.rule}</code>
          </p>
          <p className="small muted">{ruling?.reason}</p>
          {changed.length > 0 && (
            <p className="small muted setting-scroll">
              {t.changes}: <code>{changed.join(', ')}</code>
            </p>
          )}
        </Notice>
      )}
    </Loaded>
  );
}

export function PermissionTrial() {
  const t = useMessages(messages);
  const [kind, setKind] = useState<Attempt['kind']>('Bash');
  const [target, setTarget] = useState('');
  const [asked, setAsked] = useState<Attempt>();
  const kinds = (Object.keys(EXAMPLES) as Attempt['kind'][]).map((value) => ({ value, label: t.deeds[value] }));
  return (
    <section className="setting stack" aria-label={t.title}>
      <div>
        <h2>{t.title}</h2>
        <p className="small muted">{t.hint}</p>
      </div>
      <Form className="row wrap setting-line" onSubmit={() => setAsked({ kind, target: target.trim() })}>
        <Select<Attempt['kind']> label={t.deed} hideLabel options={kinds} value={kind} onChange={setKind} />
        <TextField
          className="setting-name"
          label={t.target}
          hideLabel
          mono
          placeholder={EXAMPLES[kind]}
          value={target}
          onChange={setTarget}
        />
        <Button type="submit" disabled={!target.trim()}>
          {t.check}
        </Button>
      </Form>
      {asked && <Outcome attempt={asked} />}
    </section>
  );
}

import type { ResolvedSettings } from '../../agent/settings/layers.ts';
import { ax } from '../../worker/connect.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Notice } from '../kit/notice.tsx';
import { messages } from './messages.ts';
import { SwitchedOn } from './switched-on.tsx';

export function Trust({ workspace, trust }: { workspace: string; trust: NonNullable<ResolvedSettings['trust']> }) {
  const t = useMessages(messages);
  const { answered, trusted, asks, fingerprint } = trust;
  const answer = (yes: boolean) => ax.trustFolder(workspace, yes, fingerprint);
  if (answered)
    return (
      <Notice
        action={
          <Button small onClick={() => answer(!trusted)}>
            {trusted ? t.distrust : t.trust}
          </Button>
        }
      >
        <details>
          <summary>{trusted ? t.trusted : t.distrusted}</summary>
          <SwitchedOn settings={asks} />
        </details>
      </Notice>
    );
  return (
    <Notice tone="accent" title={t.trustTitle}>
      <div className="stack">
        <p className="muted">{t.trustBody}</p>
        <SwitchedOn settings={asks} />
        <div className="row">
          <Button variant="primary" onClick={() => answer(true)}>
            {t.trust}
          </Button>
          <Button onClick={() => answer(false)}>{t.distrust}</Button>
        </div>
      </div>
    </Notice>
  );
}

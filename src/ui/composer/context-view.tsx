import type { ContextUse, Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { messages } from './messages.ts';

export default function ContextView(props: { summary: Summary; used: number; size: number; onClose(): void }) {
  const { summary, used, size, onClose } = props;
  const t = useMessages(messages);
  const language = useLanguage();
  const figure = (tokens: number) => Math.round(tokens).toLocaleString(language);
  const compact = () => {
    onClose();
    return ax.compact(summary.id);
  };
  return (
    <div className="context-view stack">
      <strong>{t.contextUsed(figure(used), figure(size))}</strong>
      <div className="context-parts">
        {(Object.keys(t.parts) as (keyof ContextUse)[]).map((part) => (
          <div key={part}>
            <span>{t.parts[part]}</span>
            <span
              className="context-bar"
              style={{ backgroundSize: `${(100 * summary.context[part]) / (used || 1)}%` }}
            />
            <span className="muted">{figure(summary.context[part])}</span>
          </div>
        ))}
      </div>
      <p className="small muted">{t.contextAdvice}</p>
      <Button small disabled={summary.status !== 'idle' || !summary.ended} onClick={compact}>
        {t.compact}
      </Button>
    </div>
  );
}

import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWorkerWords } from '../i18n/worker-words.ts';

export type Tone = 'plain' | 'accent' | 'good' | 'warn' | 'bad';

const ICONS = { plain: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  title?: string;
  busy?: boolean;
  /** Buttons, at its end. */
  action?: ReactNode;
  /** A string may be the worker's English, and is translated if its sentences are known. */
  children?: ReactNode;
}

export function Notice({ tone = 'plain', title, busy, action, children }: NoticeProps) {
  const worded = useWorkerWords();
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      {busy ? <LoaderCircle className="spinner" /> : <Icon />}
      <div className="notice-text">
        {title && <div className="field-label">{title}</div>}
        {typeof children === 'string' ? worded(children) : children}
      </div>
      {action}
    </div>
  );
}

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

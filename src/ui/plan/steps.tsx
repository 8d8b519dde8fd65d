import { Circle, CircleCheck, CircleDot } from 'lucide-react';
import { createElement, type ReactNode } from 'react';
import type { Step } from '../../agent/log/records.ts';
import { useMessages } from '../i18n/language.ts';
import { messages } from './messages.ts';
import './steps.css';

const ICONS = { pending: Circle, in_progress: CircleDot, completed: CircleCheck };
const TONES = { pending: 'plain', in_progress: 'accent', completed: 'good' };

/** Models write steps in Markdown, of which only code spans matter on one line. */
export const StepText = ({ text }: { text: string }) =>
  text.split(/`+([^`]+)`+/).map((part, key) => (key % 2 ? createElement('code', { key }, part) : part));

function StepLine({ step: { status, content }, detail }: { step: Step; detail?: ReactNode }) {
  const t = useMessages(messages);
  const Icon = ICONS[status];
  return (
    <li className="step" data-status={status}>
      <Icon className="toned" data-tone={TONES[status]} role="img" aria-label={t.status[status]} />
      <div className="grow">
        <StepText text={content} />
        {detail}
      </div>
    </li>
  );
}

/** `detail` draws what goes under a step. */
export function Steps({ steps, detail }: { steps: Step[]; detail?(step: Step): ReactNode }) {
  return (
    <ol className="plain-list">
      {steps.map((step, key) => createElement(StepLine, { key, step, detail: detail?.(step) }))}
    </ol>
  );
}

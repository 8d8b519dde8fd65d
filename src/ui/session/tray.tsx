import { ChevronRight, CornerDownRight, X } from 'lucide-react';
import { useState } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { currentStep } from '../plan/current-step.ts';
import { messages as planMessages } from '../plan/messages.ts';
import { Steps, StepText } from '../plan/steps.tsx';
import { messages } from './messages.ts';

/** The open steps and the queued messages. */
export default function Tray({ summary: { id, steps, queue } }: { summary: Summary }) {
  const t = useMessages(messages);
  const { done } = useMessages(planMessages);
  const [expanded, setExpanded] = useState(false);
  const open = steps.filter((step) => step.status !== 'completed');
  const current = currentStep(steps);
  if (!current && queue.length === 0) return null;
  return (
    <div className="tray">
      {current && (
        <button type="button" className="line-button" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
          <ChevronRight className="chevron" />
          <span className="grow truncate">
            <StepText text={current.content} />
          </span>
          <span className="small muted">{done(steps.length - open.length, steps.length)}</span>
        </button>
      )}
      {current && expanded && (
        <div className="tray-steps">
          <Steps steps={steps} />
        </div>
      )}
      {queue.map((message) => (
        <div key={message.id} className="tray-queued row">
          <CornerDownRight className="muted" />
          <span className="grow truncate">{message.text}</span>
          <span className="small muted">{t.queued}</span>
          <IconButton icon={X} label={t.withdraw} small onClick={() => ax.withdraw(id, message.id)} />
        </div>
      ))}
    </div>
  );
}

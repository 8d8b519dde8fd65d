import { Map as MapIcon, MessageCircleQuestion, ShieldQuestionMark } from 'lucide-react';
import { type KeyboardEvent, useRef } from 'react';
import type { Answer } from '../../agent/command.ts';
import type { Waiting } from '../../agent/log/summary.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { isComposing } from '../kit/keys.ts';
import { messages } from './messages.ts';
import { PermissionQuestion } from './permission-question.tsx';
import { PlanQuestion } from './plan-question.tsx';
import { Questions } from './questions.tsx';
import './waiting.css';

export type QuestionProps<On extends Waiting['on']> = {
  waiting: Extract<Waiting, { on: On }>;
  takesFocus: boolean;
  answer(answer: Answer): unknown;
};

interface WaitingCardProps {
  waiting: Waiting;
  takesFocus: boolean;
  onAnswer(answer: Answer): Promise<unknown>;
  onStop(): void;
}

const ICONS = { permission: ShieldQuestionMark, plan: MapIcon, question: MessageCircleQuestion };

/** What a run waits for, in the composer's place. */
export default function WaitingCard({ waiting, takesFocus, onAnswer, onStop }: WaitingCardProps) {
  const t = useMessages(messages);
  const answered = useRef(false);
  // A second click would answer the next question, which the user has not seen.
  const answer = async (given: Answer) => {
    if (answered.current) return;
    answered.current = true;
    await onAnswer(given).catch((error: unknown) => {
      answered.current = false;
      throw error;
    });
  };
  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (isComposing(event) || (event.target as Element).matches('textarea, input:not(:placeholder-shown)')) return;
    if (event.key === 'Escape') return onStop();
    if (event.key !== 'PageUp' && event.key !== 'PageDown') return;
    event.preventDefault();
    const body = event.currentTarget.querySelector('.waiting-body');
    body?.scrollBy(0, body.clientHeight * (event.key === 'PageUp' ? -0.9 : 0.9));
  }
  const Icon = ICONS[waiting.on];
  const title = waiting.on === 'permission' && waiting.changes.length > 0 ? t.titles.change : t.titles[waiting.on];
  const common = { takesFocus, answer };
  return (
    <section className="waiting" aria-label={title} onKeyDown={onKeyDown}>
      <div className="waiting-head row">
        <Icon className="toned" data-tone="accent" />
        <h2 className="grow">{title}</h2>
        <Button variant="quiet" small onClick={onStop}>
          {t.stop} <kbd aria-hidden>Esc</kbd>
        </Button>
      </div>
      {waiting.on === 'permission' && <PermissionQuestion waiting={waiting} {...common} />}
      {waiting.on === 'plan' && <PlanQuestion waiting={waiting} {...common} />}
      {waiting.on === 'question' && <Questions waiting={waiting} {...common} />}
    </section>
  );
}

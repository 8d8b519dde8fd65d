import { Brain } from 'lucide-react';
import { createStore, useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { Card } from './card.tsx';
import { messages } from './messages.ts';
import { useOpened } from './view-state.ts';

/** Whether reasoning is open without being asked for. This browser remembers it. */
export const reasoningShown = createStore(localStorage.getItem('reasoning') === 'true');
reasoningShown.subscribe(() => localStorage.setItem('reasoning', `${reasoningShown.get()}`));

export const switchReasoning = (): void => reasoningShown.set(!reasoningShown.get());

const GLIMPSE_CHARACTERS = 70;

export function Reasoning({ id, text, thinking }: { id: string; text: string; thinking?: boolean }) {
  const t = useMessages(messages);
  const shown = useStore(reasoningShown);
  const key = `reasoning-${shown}-${id}`;
  const open = useOpened(key)[0] !== shown;
  return (
    <Card
      id={key}
      icon={Brain}
      title={thinking ? t.thinking : t.reasoning}
      target={open ? undefined : thinking ? text.slice(-GLIMPSE_CHARACTERS) : text}
      busy={thinking}
      startsOpen={shown}
      quiet
    >
      <p className="reasoning">{text.trim()}</p>
    </Card>
  );
}

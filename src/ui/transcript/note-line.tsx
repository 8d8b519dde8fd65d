import { use } from 'react';
import { useMessages } from '../i18n/language.ts';
import { useWorkerWords } from '../i18n/worker-words.ts';
import { Card } from './card.tsx';
import type { Note } from './items.ts';
import { messages } from './messages.ts';
import { wordNote } from './note-words.ts';
import { RetryCountdown } from './timers.tsx';
import { ViewState } from './view-state.ts';

export function NoteLine({ event }: { event: Note }) {
  const { icon, title, text, detail, tone } = wordNote(event, useMessages(messages), useWorkerWords());
  const running = use(ViewState).presence?.summary.status === 'running';
  const waitMs = event.type === 'decision-made' && running ? event.waitMs : undefined;
  const status = waitMs !== undefined && <RetryCountdown until={event.at + waitMs} />;
  return (
    <Card id={`${event.seq}`} quiet {...{ icon, title, tone, status }} target={text}>
      {detail && <pre className="output">{detail}</pre>}
    </Card>
  );
}

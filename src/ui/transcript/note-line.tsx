import { use, useEffect, useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { useWorkerWords } from '../i18n/worker-words.ts';
import { Card } from './card.tsx';
import type { Note } from './items.ts';
import { messages } from './messages.ts';
import { wordNote } from './note-words.ts';
import { ViewState } from './view-state.ts';

function Countdown({ until }: { until: number }) {
  const t = useMessages(messages);
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (now >= until) return;
    const timer = setTimeout(() => setNow(Date.now()), (until - now) % 1000 || 1000);
    return () => clearTimeout(timer);
  }, [now, until]);
  return now < until && <span role="timer">{t.retryIn(Math.ceil((until - now) / 1000))}</span>;
}

export function NoteLine({ event }: { event: Note }) {
  const { icon, title, text, detail, tone } = wordNote(event, useMessages(messages), useWorkerWords());
  const running = use(ViewState).presence?.summary.status === 'running';
  const waitMs = event.type === 'decision-made' && running ? event.waitMs : undefined;
  const status = waitMs !== undefined && <Countdown until={event.at + waitMs} />;
  return (
    <Card id={`${event.seq}`} quiet {...{ icon, title, tone, status }} target={text}>
      {detail && <pre className="output">{detail}</pre>}
    </Card>
  );
}

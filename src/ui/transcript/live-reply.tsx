import { Brain, LoaderCircle } from 'lucide-react';
import { use } from 'react';
import { useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { LazyMarkdown } from '../markdown/lazy-markdown.tsx';
import { MAIN } from '../session/live.ts';
import { Card } from './card.tsx';
import { messages } from './messages.ts';
import { type Presence, ViewState } from './view-state.ts';

const GLIMPSE_CHARACTERS = 70;

function Stream({ presence, thread, idle }: { presence: Presence; thread: string; idle?: boolean }) {
  const t = useMessages(messages);
  const { replies, progress } = useStore(presence.live);
  const { text = '', reasoning = '', call = '' } = replies[thread] ?? {};
  const thinking = !text && !call;
  const activity = call
    ? t.writingCall(call.length)
    : idle && !text && !reasoning && (t.progress[progress[thread] ?? ''] ?? t.working);
  return (
    <>
      {reasoning && (
        <Card
          id={`reasoning-live-${thread}`}
          icon={Brain}
          title={thinking ? t.thinking : t.reasoning}
          target={thinking ? reasoning.slice(-GLIMPSE_CHARACTERS) : reasoning}
          busy={thinking}
          quiet
        >
          <p className="reasoning">{reasoning.trim()}</p>
        </Card>
      )}
      {text && (
        <div className="reply">
          <LazyMarkdown text={text} />
        </div>
      )}
      {activity && <Card id="activity" icon={LoaderCircle} title={activity} busy quiet />}
    </>
  );
}

/** The reply under way: the only part that repaints as tokens arrive. `idle` says that no card above it is busy. */
export function LiveReply({ thread = MAIN, idle }: { thread?: string; idle?: boolean }) {
  const { presence } = use(ViewState);
  if (!presence?.driving || presence.summary.status === 'waiting') return null;
  return <Stream {...{ presence, thread, idle }} />;
}

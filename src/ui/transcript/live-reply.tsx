import { LoaderCircle } from 'lucide-react';
import { use } from 'react';
import { useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { LazyMarkdown } from '../markdown/lazy-markdown.tsx';
import { MAIN } from '../session/live.ts';
import { Card } from './card.tsx';
import { messages } from './messages.ts';
import { Reasoning } from './reasoning.tsx';
import { Elapsed } from './timers.tsx';
import { type Presence, ViewState } from './view-state.ts';

function Stream({ presence, thread, idle }: { presence: Presence; thread: string; idle?: boolean }) {
  const t = useMessages(messages);
  const { replies, progress } = useStore(presence.live);
  const { text = '', reasoning = '', call = '' } = replies[thread] ?? {};
  const [stage = '', amount = ''] = progress[thread]?.split(' ') ?? [];
  const doing = t.progress[stage] ? `${t.progress[stage]} ${amount}`.trim() : t.working;
  const activity = call ? t.writingCall(call.length) : idle && !text && !reasoning && doing;
  return (
    <>
      {reasoning && <Reasoning id={`live-${thread}`} text={reasoning} thinking={!text && !call} />}
      {text && (
        <div className="reply">
          <LazyMarkdown text={text} />
        </div>
      )}
      {activity && (
        <Card
          id="activity"
          icon={LoaderCircle}
          title={activity}
          status={<Elapsed since={presence.summary.updatedAt} />}
          busy
          quiet
        />
      )}
    </>
  );
}

/** The reply under way: the only part that repaints as tokens arrive. `idle` says that no card above it is busy. */
export function LiveReply({ thread = MAIN, idle }: { thread?: string; idle?: boolean }) {
  const { presence } = use(ViewState);
  if (!presence?.driving || presence.summary.status === 'waiting') return null;
  return <Stream {...{ presence, thread, idle }} />;
}

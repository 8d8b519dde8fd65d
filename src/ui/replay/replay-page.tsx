import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Loaded } from '../kit/empty-state.tsx';
import { Badge } from '../kit/notice.tsx';
import { messages } from './messages.ts';
import { Player } from './player.tsx';

/** `#/replay/<session>`, or `#/replay/<session>/<seq>` to open at an event. */
export default function ReplayPage({ rest }: { rest: string }) {
  const t = useMessages(messages);
  const [session = '', seq] = rest.split('/');
  const log = useQuery(() => ax.events(session), [session]);
  const heading = (
    <>
      <Badge>{t.replay}</Badge>
      <a href={`#/session/${session}`}>{t.back}</a>
    </>
  );
  return (
    <Loaded query={log}>
      {(events) => <Player key={rest} log={events} from={seq ? Number(seq) : undefined} heading={heading} />}
    </Loaded>
  );
}

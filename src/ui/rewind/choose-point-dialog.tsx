import { useState } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { useMessages } from '../i18n/language.ts';
import { Dialog } from '../kit/dialog.tsx';
import { Loaded } from '../kit/empty-state.tsx';
import { moveFocus, takeFocus } from '../kit/keys.ts';
import { useLog } from '../session/use-log.ts';
import { messages } from './messages.ts';
import { RewindDialog } from './step-dialogs.tsx';

const SHOWN_CHARACTERS = 200;

function typedIn(event: Event): string | undefined {
  if (event.type === 'shell-started') return `!${event.command}`;
  return event.type === 'user-said' && !event.thread ? event.text || '…' : undefined;
}

/** Lists what the user has typed, the latest first, and rewinds to before the one that they choose. */
export default function ChoosePointDialog({ summary, onClose }: { summary: Summary; onClose(): void }) {
  const t = useMessages(messages);
  const { events, error } = useLog(summary.id);
  const [chosen, setChosen] = useState<Event>();
  if (chosen) return <RewindDialog {...{ summary, onClose }} event={chosen} />;
  return (
    <Dialog title={t.chooseTitle} onClose={onClose}>
      <Loaded query={{ value: events?.filter(typedIn).reverse(), error }}>
        {(points) =>
          points.length === 0 ? (
            <p className="muted">{t.nothingSent}</p>
          ) : (
            <fieldset aria-label={t.chooseTitle} onKeyDown={(event) => moveFocus(event, 'button', 'column')}>
              {points.map((point, index) => (
                <button
                  key={point.seq}
                  ref={index === 0 ? takeFocus : undefined}
                  type="button"
                  className="line-button"
                  onClick={() => setChosen(point)}
                >
                  <span className="truncate">{typedIn(point)?.slice(0, SHOWN_CHARACTERS)}</span>
                </button>
              ))}
            </fieldset>
          )
        }
      </Loaded>
    </Dialog>
  );
}

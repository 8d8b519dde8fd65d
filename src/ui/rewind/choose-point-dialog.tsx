import { useState } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { formatMoment } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Dialog } from '../kit/dialog.tsx';
import { Loaded } from '../kit/empty-state.tsx';
import { moveFocus, takeFocus } from '../kit/keys.ts';
import { ShortList } from '../kit/short-list.tsx';
import { useLog } from '../session/use-log.ts';
import { messages } from './messages.ts';
import { RewindDialog } from './step-dialogs.tsx';

const FIRST_POINTS = 50;
const SHOWN_CHARACTERS = 200;

function typedIn(event: Event): string | undefined {
  if (event.type === 'shell-started') return `!${event.command}`;
  return event.type === 'user-said' && !event.thread ? event.text || '…' : undefined;
}

/** Lists what the user has typed, the latest first, and rewinds to before the one that they choose. */
export default function ChoosePointDialog({ summary, onClose }: { summary: Summary; onClose(): void }) {
  const t = useMessages(messages);
  const language = useLanguage();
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
              <ShortList entries={points} first={FIRST_POINTS}>
                {(point) => (
                  <button
                    ref={point === points[0] ? takeFocus : undefined}
                    type="button"
                    className="line-button"
                    onClick={() => setChosen(point)}
                  >
                    <span className="grow truncate">{typedIn(point)?.slice(0, SHOWN_CHARACTERS)}</span>
                    <span className="small muted">{formatMoment(point.at, language)}</span>
                  </button>
                )}
              </ShortList>
            </fieldset>
          )
        }
      </Loaded>
    </Dialog>
  );
}

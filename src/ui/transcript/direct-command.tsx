import { LoaderCircle, SquareTerminal } from 'lucide-react';
import { use } from 'react';
import { ax } from '../../worker/connect.ts';
import { ChangeList } from '../diff/change-view.tsx';
import { defineMessages, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Notice } from '../kit/notice.tsx';
import { Outcome } from './call-card.tsx';
import { Output } from './call-detail.tsx';
import { type CallItem, changesOf, lastOf } from './items.ts';
import { NoteLine } from './note-line.tsx';
import { ViewState } from './view-state.ts';
import './direct-command.css';

const messages = defineMessages({
  en: { unchanged: 'No file was changed', unfinished: 'Not all of its changes are written yet.', finish: 'Finish' },
  ko: { unchanged: '파일이 바뀌지 않았습니다', unfinished: '아직 저장하지 못한 변경이 있습니다.', finish: '마저 저장' },
});

/** The user's own `!command`. Its output is what they asked for, so it is not folded away. */
export default function DirectCommand({ item }: { item: CallItem }) {
  const t = useMessages(messages);
  const { presence } = use(ViewState);
  const result = lastOf(item.events, 'call-finished')?.result;
  const settled = lastOf(item.events, 'changes-settled');
  const changes = changesOf(item);
  const atRest = presence && !presence.driving;
  const abandoned = item.abandoned || (atRest && !result);
  return (
    <div className="direct-command stack tight" data-item={item.key}>
      <div className="user-message row">
        {result || abandoned ? <SquareTerminal className="muted" /> : <LoaderCircle className="spinner" />}
        <span className="direct-command-line mono grow">{item.direct?.command}</span>
        <span className="row small muted">{!settled?.problem && <Outcome item={{ ...item, abandoned }} />}</span>
      </div>
      {result && <Output result={result} />}
      {item.events.map(
        (event) =>
          (event.type === 'decision-made' || event.type === 'hook-ran') && <NoteLine key={event.seq} event={event} />,
      )}
      {settled?.problem ? (
        <Notice tone="bad" title={t.unchanged}>
          {settled.problem.message}
        </Notice>
      ) : (
        changes.length > 0 && <ChangeList changes={changes} />
      )}
      {atRest && changes.length > 0 && !settled && (
        <Notice
          tone="warn"
          action={
            <Button small onClick={() => ax.resume(presence.summary.id)}>
              {t.finish}
            </Button>
          }
        >
          {t.unfinished}
        </Notice>
      )}
    </div>
  );
}

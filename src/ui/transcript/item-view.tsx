import { FlaskConical, Telescope } from 'lucide-react';
import { lazy, use } from 'react';
import type { Event, EventOf } from '../../agent/log/events.ts';
import { ActionMenu } from '../app/action-menu.tsx';
import { useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { CopyButton } from '../kit/copy-button.tsx';
import { Badge } from '../kit/notice.tsx';
import { LazyMarkdown } from '../markdown/lazy-markdown.tsx';
import { ReportBadge } from '../receipt/report-badge.tsx';
import { CallCard } from './call-card.tsx';
import { Card } from './card.tsx';
import { Images } from './images.tsx';
import { type Item, lastOf } from './items.ts';
import { LiveReply } from './live-reply.tsx';
import { messages } from './messages.ts';
import { NoteLine } from './note-line.tsx';
import { Reasoning } from './reasoning.tsx';
import { stepActions } from './step-actions.ts';
import { lookOf } from './tool-look.ts';
import { UserText } from './user-text.tsx';
import { ViewState } from './view-state.ts';

const ReceiptCard = lazy(() => import('../receipt/receipt-card.tsx'));
const DirectCommand = lazy(() => import('./direct-command.tsx'));
const CheckDetail = lazy(() => import('./check-detail.tsx'));

function Reply({ event: { seq, text, reasoning, cut } }: { event: EventOf<'model-replied'> }) {
  const t = useMessages(messages);
  return (
    <>
      {reasoning?.trim() && <Reasoning id={`${seq}`} text={reasoning} />}
      {(text.trim() || cut) && (
        <div className="reply" data-item={seq}>
          <LazyMarkdown text={text} />
          {cut && <Badge tone="warn">{t.cut[cut]}</Badge>}
        </div>
      )}
    </>
  );
}

function Looks({ id, items }: { id: string; items: Item[] }) {
  const t = useMessages(messages);
  const calls = items.filter((item) => item.kind === 'call');
  const results = calls.map((item) => lastOf(item.events, 'call-finished')?.result);
  const reads = calls.filter((item) => item.call.name === 'Read').length;
  const failed = results.filter((result) => result?.failure).length;
  const unfinished = calls.some((item, index) => !results[index] && !item.abandoned);
  return (
    <Card
      id={id}
      icon={Telescope}
      title={t.looked(reads, calls.length - reads)}
      target={calls.map((item) => lookOf(item.call).target).join(', ')}
      busy={use(ViewState).presence?.driving && unfinished}
      status={failed > 0 && t.someFailed(failed)}
    >
      <Items items={items} />
    </Card>
  );
}

const Items = ({ items }: { items: Item[] }) => items.map((item) => <ItemBody key={item.key} item={item} />);

function ItemBody({ item }: { item: Item }) {
  const t = useMessages(messages);
  switch (item.kind) {
    case 'user':
      return (
        <div className="user-message stack tight" data-item={item.key}>
          <UserText id={item.key} text={item.event.text} />
          <Images images={item.event.images} />
        </div>
      );
    case 'reply':
      return <Reply event={item.event} />;
    case 'note':
      return <NoteLine event={item.event} />;
    case 'looks':
      return <Looks id={item.key} items={item.items} />;
    case 'call':
      if (item.direct) return <DirectCommand item={item} />;
      return (
        <CallCard item={item}>
          {item.call.name === 'Agent' && (
            <div>
              <Items items={item.items} />
              <LiveReply thread={item.call.id} />
            </div>
          )}
        </CallCard>
      );
    case 'check': {
      const { on, name, reports } = item.event;
      const status = <ReportBadge reports={reports} past={on === 'before'} />;
      return (
        <Card id={item.key} icon={FlaskConical} title={t.checked[on]} target={name} status={status}>
          <CheckDetail event={item.event} />
        </Card>
      );
    }
    case 'receipt':
      return (
        <div className="run-end" data-item={item.key}>
          <ReceiptCard event={item.event} summary={item.latest ? use(ViewState).presence?.summary : undefined} />
        </div>
      );
  }
}

/** The event after which the session can be rewound or forked at this item. */
function stepOf(item: Item): Event | undefined {
  if (item.kind === 'call') return item.direct ?? lastOf(item.events, 'call-finished');
  if (item.kind === 'looks') return item.items.map(stepOf).at(-1);
  return item.kind === 'note' || item.kind === 'check' ? undefined : item.event;
}

export function ItemView({ item }: { item: Item }) {
  const t = useMessages(messages);
  const summary = use(ViewState).presence?.summary;
  const event = stepOf(item);
  const text = event && 'text' in event && event.text?.trim();
  return (
    <div className="item" data-kind={item.kind}>
      <div className="grow">
        <Boundary>
          <ItemBody item={item} />
        </Boundary>
      </div>
      <div className="item-actions">
        {summary && event && <ActionMenu label={t.stepMenu} actions={stepActions} subject={{ summary, event }} />}
        {text && <CopyButton text={text} />}
      </div>
    </div>
  );
}

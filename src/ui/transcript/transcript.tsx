import { ArrowDown } from 'lucide-react';
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import type { Event } from '../../agent/log/events.ts';
import { createStore, useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { ItemView } from './item-view.tsx';
import { type Item, itemsOf, lastOf, pathTo } from './items.ts';
import { LiveReply } from './live-reply.tsx';
import { messages } from './messages.ts';
import { useFollowing } from './use-following.ts';
import { type Presence, ViewState, wanted } from './view-state.ts';
import './transcript.css';

interface TranscriptProps {
  /** Any stretch of a log, less what rewinds have set aside. */
  events: readonly Event[];
  /** Without it, the transcript is read-only. */
  presence?: Presence;
  /** Given while there are earlier events: asks for more, and for all from `seq` on, if that is given. */
  onEarlier?(seq?: number): void;
  /** Told when the user is at the end, where earlier events are not needed. */
  onAtEnd?(): void;
}

const LOAD_AHEAD_PX = 600;
/** Fewer items than this may not fill the screen, and then nothing could be scrolled to ask for more. */
const SCREENFUL_ITEMS = 40;

const isBusy = (item: Item): boolean =>
  item.kind === 'looks'
    ? item.items.some(isBusy)
    : item.kind === 'call' && !item.abandoned && !lastOf(item.events, 'call-finished');

function flash(element: Element | null | undefined): void {
  element?.scrollIntoView({ block: 'start' });
  element?.querySelector('button')?.focus({ preventScroll: true });
  element?.animate({ background: ['var(--accent-soft)', 'transparent'] }, { duration: 1800, easing: 'ease-in' });
}

export function Transcript({ events, presence, onEarlier, onAtEnd }: TranscriptProps) {
  const t = useMessages(messages);
  const name = presence ? t.transcript : t.replayed;
  const items = useMemo(() => itemsOf(events), [events]);
  const scroller = useRef<HTMLElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const { following, away } = useFollowing(scroller);
  const isAway = useStore(away);
  const [opened] = useState(() => createStore<ReadonlySet<string>>(new Set()));

  // The list keeps its place by index, so it must be told when it has grown or shrunk at its start.
  const start = events[0]?.seq ?? 0;
  const [drawn, setDrawn] = useState({ events, shifted: false });
  if (drawn.events !== events) setDrawn({ events, shifted: start !== (drawn.events[0]?.seq ?? start) });

  // Opening a card stops the following. If the end stayed in sight, the next event starts it again.
  const end = events.at(-1)?.seq;
  useLayoutEffect(() => {
    if (end !== undefined && !away.get()) following.set(true);
  }, [end, away, following]);

  const view = useMemo(() => {
    const toggle = (key: string) => {
      const keys = new Set(opened.get());
      if (!keys.delete(key)) keys.add(key);
      // The line that was pressed stays under the pointer.
      following.set(false);
      opened.set(keys);
    };
    return { opened, toggle, presence };
  }, [opened, following, presence]);

  const seq = useStore(wanted);
  const jump = useEffectEvent((seq: number | 'latest', start: number) => {
    if (seq === 'latest') {
      following.set(true);
      return wanted.set(undefined);
    }
    const path = pathTo(items, seq);
    if (path.length === 0 && onEarlier) return onEarlier(Math.min(seq, start - 1));
    wanted.set(undefined);
    if (path.length === 0) return;
    following.set(false);
    opened.set(new Set([...opened.get(), ...path]));
    list.current?.scrollToIndex(items.findIndex((item) => item.key === path[0]));
    // By then the list has drawn and measured the item.
    setTimeout(() => flash(scroller.current?.querySelector(`[data-item="${path.at(-1)}"]`)), 200);
  });
  useEffect(() => {
    if (seq !== undefined) jump(seq, start);
  }, [seq, start]);

  useEffect(() => {
    if (items.length < SCREENFUL_ITEMS) onEarlier?.();
    else if (following.get() && seq === undefined) onAtEnd?.();
  });

  return (
    <ViewState value={view}>
      <div className="transcript">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so must be within the keyboard's reach. */}
        <section ref={scroller} className="transcript-scroller" aria-label={name} tabIndex={0}>
          <div className="transcript-column">
            <Virtualizer
              ref={list}
              data={items}
              scrollRef={scroller}
              shift={drawn.shifted}
              bufferSize={LOAD_AHEAD_PX}
              onScroll={(offset) => offset < LOAD_AHEAD_PX && !following.get() && onEarlier?.()}
            >
              {(item) => <ItemView key={item.key} item={item} />}
            </Virtualizer>
            <div className="transcript-live">
              <LiveReply idle={!items.slice(-SCREENFUL_ITEMS).some(isBusy)} />
            </div>
          </div>
        </section>
        {isAway && (
          <Button className="to-latest" icon={ArrowDown} small onClick={() => following.set(true)}>
            {t.latest}
          </Button>
        )}
      </div>
    </ViewState>
  );
}

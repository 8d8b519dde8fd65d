import { type RefObject, useLayoutEffect, useState } from 'react';
import { createStore } from '../data/store.ts';

const NEAR_PX = 24;
/** How long after a key, a touch or a change of size a scroll may still come of it. */
const RECENT_MS = 500;

/**
 * Keeps a scroller at its end as its content grows, for as long as `following` is true. Scrolling up makes it false,
 * and coming down to the end true again. `away` says that the end is out of sight and is not being followed.
 */
export function useFollowing(scroller: RefObject<HTMLElement | null>) {
  const [stores] = useState(() => ({ following: createStore(true), away: createStore(false) }));
  useLayoutEffect(() => {
    const { following, away } = stores;
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    const atEnd = () => element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_PX;
    let last = { top: 0, height: 0 };
    let [resizedAt, handledAt] = [0, Number.NEGATIVE_INFINITY];
    const note = () => {
      last = { top: element.scrollTop, height: element.scrollHeight };
      away.set(!following.get() && !atEnd());
    };
    const follow = () => {
      if (following.get()) element.scrollTop = element.scrollHeight;
      note();
    };
    const onScroll = () => {
      // Content that shrinks moves the position too, by no more than it shrank.
      const movedUp = last.top - element.scrollTop > Math.max(0, last.height - element.scrollHeight) + 1;
      // The list itself moves the position when it has measured its items.
      const now = performance.now();
      const byList = now - resizedAt < RECENT_MS && now - handledAt > RECENT_MS && !element.matches(':active');
      if (movedUp && byList) follow();
      else if (movedUp && !atEnd()) following.set(false);
      else if (element.scrollTop > last.top && atEnd()) following.set(true);
      note();
    };
    // While a reply streams, the next frame would undo a small turn of the wheel before its scroll event came.
    const onWheel = (event: WheelEvent) => {
      if (event.deltaY < 0 && element.scrollTop > 0) following.set(false);
    };
    const observer = new ResizeObserver(() => {
      resizedAt = performance.now();
      follow();
    });
    observer.observe(element);
    observer.observe(element.firstElementChild);
    const listening = new AbortController();
    element.addEventListener('scroll', onScroll, { signal: listening.signal });
    element.addEventListener('wheel', onWheel, { signal: listening.signal, passive: true });
    const onHand = () => {
      handledAt = performance.now();
    };
    for (const type of ['keydown', 'pointerdown', 'touchmove', 'focusin'])
      element.addEventListener(type, onHand, { signal: listening.signal, passive: true });
    const unsubscribe = following.subscribe(follow);
    return () => {
      observer.disconnect();
      listening.abort();
      unsubscribe();
    };
  }, [scroller, stores]);
  return stores;
}

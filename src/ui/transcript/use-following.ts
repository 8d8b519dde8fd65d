import { type RefObject, useLayoutEffect, useState } from 'react';
import { createStore, type Store } from '../data/store.ts';

const NEAR_PX = 24;

/** Keeps a scroller at its end as its content grows, until the user scrolls up. Reaching the end starts it again. */
export function useFollowing(scroller: RefObject<HTMLElement | null>): Store<boolean> {
  const [following] = useState(() => createStore(true));
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    const atEnd = () => element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_PX;
    let last = { top: 0, height: 0 };
    const follow = () => {
      if (following.get()) element.scrollTop = element.scrollHeight;
      last = { top: element.scrollTop, height: element.scrollHeight };
    };
    const onScroll = () => {
      // Content that shrinks moves the position too, by no more than it shrank.
      const movedUp = last.top - element.scrollTop > Math.max(0, last.height - element.scrollHeight) + 1;
      last = { top: element.scrollTop, height: element.scrollHeight };
      if (atEnd() !== following.get() && (atEnd() || movedUp)) following.set(atEnd());
    };
    // While a reply streams, the next frame would undo a small turn of the wheel before its scroll event came.
    const onWheel = (event: WheelEvent) => {
      if (event.deltaY < 0 && element.scrollTop > 0) following.set(false);
    };
    const observer = new ResizeObserver(() => {
      if (atEnd()) following.set(true);
      follow();
    });
    observer.observe(element);
    observer.observe(element.firstElementChild);
    const listening = new AbortController();
    element.addEventListener('scroll', onScroll, { signal: listening.signal });
    element.addEventListener('wheel', onWheel, { signal: listening.signal, passive: true });
    const unsubscribe = following.subscribe(follow);
    return () => {
      observer.disconnect();
      listening.abort();
      unsubscribe();
    };
  }, [scroller, following]);
  return following;
}

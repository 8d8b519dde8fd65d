import { onNotice } from '../../worker/connect.ts';
import type { Notice } from '../../worker/notice.ts';

/** A hidden tab has no frames, and its title must still show that a run is waiting. */
const HIDDEN_DELAY_MS = 200;

const listeners = new Set<(notices: Notice[]) => void>();
let pending: Notice[] = [];
let frame = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function flush(): void {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  const notices = pending;
  pending = [];
  for (const listener of listeners) listener(notices);
}

onNotice((notice) => {
  if (pending.push(notice) > 1) return;
  frame = requestAnimationFrame(flush);
  timer = setTimeout(flush, HIDDEN_DELAY_MS);
});

/** Hears the worker's notices in batches, at most once a frame, however fast they come. */
export function onNotices(listener: (notices: Notice[]) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

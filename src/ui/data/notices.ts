import { onNotice } from '../../worker/connect.ts';
import type { Notice } from '../../worker/notice.ts';
import { isTyping } from './typing.ts';

/** A hidden tab has no frames, and its title must still show that a run is waiting. */
const HIDDEN_DELAY_MS = 200;

/** Nobody can read steps faster than this, and without a GPU each repaint takes a core from the run itself. */
const BETWEEN_STEPS_MS = 250;

/** While someone types, a stream leaves most frames to their keys. */
const WHILE_TYPING_MS = 500;
/** It is best drawn just after a key, when the next is furthest off. */
const AFTER_KEY_MS = 15;

const listeners = new Set<(notices: Notice[]) => void>();
let pending: Notice[] = [];
let frame = 0;
let restUntil = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function flush(): void {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  const notices = pending;
  pending = [];
  const now = performance.now();
  const has = (wanted: Notice['type']) => notices.some(({ type }) => type === wanted);
  if (has('delta') && isTyping()) restUntil = now + WHILE_TYPING_MS;
  else if (has('events')) restUntil = now + BETWEEN_STEPS_MS;
  for (const listener of listeners) listener(notices);
}

onNotice((notice) => {
  // A question or a verdict is what the user waits for.
  const halts = notice.type === 'driving' && !notice.driving;
  if (pending.push(notice) > 1 && !halts) return;
  if (halts) restUntil = 0;
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  const rest = restUntil - performance.now();
  if (rest <= 0) frame = requestAnimationFrame(flush);
  timer = setTimeout(flush, rest > 0 ? rest : HIDDEN_DELAY_MS);
});

addEventListener('input', () => {
  if (pending.length === 0 || restUntil - performance.now() > WHILE_TYPING_MS / 2) return;
  clearTimeout(timer);
  timer = setTimeout(flush, AFTER_KEY_MS);
});

/** Hears the worker's notices in batches, at most once a frame, however fast they come. */
export function onNotices(listener: (notices: Notice[]) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

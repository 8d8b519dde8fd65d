// A key that comes while the page is at rest is painted at once. While anything moves, it waits for the next frame.

const PAUSE_MS = 700;

const { dataset } = document.documentElement;
let timer: ReturnType<typeof setTimeout> | undefined;

/** While it is true, the root has `data-typing`, by which animations stand still. */
export const isTyping = (): boolean => 'typing' in dataset;

addEventListener('input', ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement)) return;
  if (!isTyping()) dataset.typing = '';
  clearTimeout(timer);
  timer = setTimeout(() => delete dataset.typing, PAUSE_MS);
});

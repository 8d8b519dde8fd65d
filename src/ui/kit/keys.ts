import type { KeyboardEvent } from 'react';

/** Whether the key belongs to an input method. Safari ends the composition first, and then only the 229 tells. */
export const isComposing = (event: KeyboardEvent): boolean => event.nativeEvent.isComposing || event.keyCode === 229;

/** Whether it is Ctrl or ⌘ with this letter. A Korean layout gives no Latin letter, and then the key's place decides. */
export function isShortcut(event: KeyboardEvent | globalThis.KeyboardEvent, letter: string): boolean {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return false;
  return /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() === letter : event.code === `Key${letter}`;
}

/** Moves the focus among the `selector` elements inside the event's current target. Returns the one that got it. */
export function moveFocus(event: KeyboardEvent, selector: string, axis: 'row' | 'column'): HTMLElement | undefined {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const now = items.indexOf(event.target as HTMLElement);
  const [back, forth] = axis === 'row' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
  const index = { [back]: now - 1, [forth]: (now + 1) % items.length, Home: 0, End: -1 }[event.key];
  if (index === undefined || now < 0) return undefined;
  event.preventDefault();
  const next = items.at(index);
  next?.focus();
  return next;
}

/** Whether the focus may be moved without taking it from someone who is typing, or from a dialog. */
export const focusIsFree = (): boolean =>
  !document.activeElement?.checkVisibility() || !document.activeElement.closest('input, textarea, dialog, [popover]');

/** As a `ref`, scrolls an element into sight when it appears. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** As a `ref`, gives an element the focus when it appears. */
export const takeFocus = (element: HTMLElement | null): void => element?.focus();

/** As a `ref`, likewise, but only if the element that had the focus is gone. */
export function takeFreeFocus(element: HTMLElement | null): void {
  if (document.activeElement === document.body) element?.focus({ preventScroll: true });
}

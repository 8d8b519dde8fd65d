import { X } from 'lucide-react';
import { createStore, useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { IconButton } from './button.tsx';
import { messages } from './messages.ts';
import { Notice, type Tone } from './notice.tsx';

const NOTICEABLE_MS = 400;

interface Toast {
  text: string;
  tone: Tone;
  busy?: boolean;
  /** How much of the work is done, from 0 to 1. */
  share?: number;
}

const toasts = createStore<Toast[]>([]);

const dismiss = (text: string) => toasts.set(toasts.get().filter((shown) => shown.text !== text));

/** It takes the place of one with the same words, and with `ms`, goes after that long. */
function show(toast: Toast, ms?: number): void {
  toasts.set([...new Map([...toasts.get(), toast].map((shown) => [shown.text, shown])).values()]);
  if (ms) setTimeout(() => toasts.get().includes(toast) && dismiss(toast.text), ms);
}

export const toast = (text: string, tone: Tone = 'good'): void => show({ text, tone }, tone === 'bad' ? 15_000 : 4000);

/** Shows how far some work has come, for as long as word of it keeps coming. */
export const showShare = (text: string, share: number): void =>
  show({ text, tone: 'accent', busy: true, share }, 2 * NOTICEABLE_MS);

/** Says that `work` is under way, from when it has taken long enough to be noticed until it ends. */
export async function showProgress<Result>(text: string, work: Result): Promise<Awaited<Result>> {
  const timer = setTimeout(() => show({ text, tone: 'accent', busy: true }), NOTICEABLE_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    dismiss(text);
  }
}

export function Toasts() {
  const t = useMessages(messages);
  const shown = useStore(toasts);
  if (shown.length === 0) return null;
  return (
    // The top layer puts it over an open dialog.
    <div ref={(element) => element?.showPopover()} popover="manual" className="toasts stack tight">
      {shown.map(({ text, tone, busy, share }) => (
        <Notice
          key={text}
          tone={tone}
          busy={busy}
          action={
            share !== undefined ? (
              <progress aria-label={text} value={share} />
            ) : (
              <IconButton icon={X} label={t.close} small onClick={() => dismiss(text)} />
            )
          }
        >
          {text}
        </Notice>
      ))}
    </div>
  );
}

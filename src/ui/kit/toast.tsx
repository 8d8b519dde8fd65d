import { X } from 'lucide-react';
import { createStore, useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { IconButton } from './button.tsx';
import { messages } from './messages.ts';
import { Notice, type Tone } from './notice.tsx';

const NOTICEABLE_MS = 400;

const toasts = createStore<{ text: string; tone: Tone; busy?: boolean }[]>([]);

const dismiss = (text: string) => toasts.set(toasts.get().filter((shown) => shown.text !== text));

export function toast(text: string, tone: Tone = 'good'): void {
  dismiss(text);
  toasts.set([...toasts.get(), { text, tone }]);
  setTimeout(() => dismiss(text), tone === 'bad' ? 15_000 : 4000);
}

/** Says that `work` is under way, from when it has taken long enough to be noticed until it ends. */
export async function showProgress<Result>(text: string, work: Result): Promise<Awaited<Result>> {
  const timer = setTimeout(() => {
    dismiss(text);
    toasts.set([...toasts.get(), { text, tone: 'accent', busy: true }]);
  }, NOTICEABLE_MS);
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
      {shown.map(({ text, tone, busy }) => (
        <Notice
          key={text}
          tone={tone}
          busy={busy}
          action={<IconButton icon={X} label={t.close} small onClick={() => dismiss(text)} />}
        >
          {text}
        </Notice>
      ))}
    </div>
  );
}

import { GitFork, History, PencilLine } from 'lucide-react';
import { lazy } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { navigate } from '../app/location.ts';
import type { Action } from '../app/slots.ts';
import { translate } from '../i18n/language.ts';
import { toast } from '../kit/toast.tsx';
import { messages } from './messages.ts';
import { pointOf } from './point.ts';

async function openFork({ summary, event }: { summary: Summary; event?: Event }): Promise<void> {
  const t = translate(messages);
  const seq = event && (await pointOf(summary, event));
  navigate(`session/${await ax.fork(summary.id, { seq, title: summary.title && t.forkTitle(summary.title) })}`);
  toast(t.forked);
}

export const forkSession: Action<{ summary: Summary }> = {
  label: { en: 'Fork', ko: '분기' },
  icon: GitFork,
  run: openFork,
};

export const historyActions: Action<{ summary: Summary; event: Event }>[] = [
  {
    label: { en: 'Edit and retry…', ko: '고쳐서 다시 보내기…' },
    icon: PencilLine,
    offered: ({ event }) => event.type === 'user-said' && !event.thread,
    dialog: lazy(async () => ({ default: (await import('./step-dialogs.tsx')).RetryDialog })),
  },
  {
    label: { en: 'Rewind…', ko: '되돌리기…' },
    icon: History,
    offered: ({ event }) => !event.thread,
    dialog: lazy(async () => ({ default: (await import('./step-dialogs.tsx')).RewindDialog })),
  },
  {
    label: { en: 'Fork from here', ko: '여기서 분기' },
    icon: GitFork,
    offered: ({ event }) => !event.thread,
    run: openFork,
  },
];

import { GitFork, History, PencilLine } from 'lucide-react';
import { lazy } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import type { Action } from '../app/slots.ts';

const openFork = async (subject: { summary: Summary; event?: Event }) =>
  (await import('./open-fork.ts')).openFork(subject);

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

import { CirclePlay } from 'lucide-react';
import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { navigate } from '../app/location.ts';
import type { Action } from '../app/slots.ts';
import { historyActions } from '../rewind/actions.ts';

/** The menu of a step in the transcript: a `user-said`, `shell-started`, `model-replied`, `call-finished` or `run-ended`. */
export const stepActions: Action<{ summary: Summary; event: Event }>[] = [
  ...historyActions,
  {
    label: { en: 'Replay from here', ko: '여기부터 다시 보기' },
    icon: CirclePlay,
    run: ({ summary, event }) => navigate(`replay/${summary.id}/${event.seq}`),
  },
];

import { expect, test } from 'vitest';
import type { Event } from '../../src/agent/log/events.ts';
import type { Summary } from '../../src/agent/log/summary.ts';
import { MAIN, NOTHING_LIVE, nextLive } from '../../src/ui/session/live.ts';
import { createLogWindow } from '../../src/ui/session/log-window.ts';
import type { Notice } from '../../src/worker/notice.ts';
import { log, replied } from './logs.ts';

const replies = (amount: number, first = 1) => log(Array(amount).fill(replied('…')), first);

function windowOn(stored: Event[]) {
  const window = createLogWindow(
    async ({ before = Number.POSITIVE_INFINITY, limit }) => stored.filter(({ seq }) => seq < before).slice(-limit),
    3,
  );
  const seqs = () => window.view.get().events?.map(({ seq }) => seq);
  const changed = () => new Promise<void>((resolve) => window.view.subscribe(resolve));
  return { ...window, seqs, changed };
}

test('only the end of a log is read, until earlier pages are asked for', async () => {
  const window = windowOn(replies(7));
  await window.reload();
  expect(window.seqs()).toEqual([5, 6, 7]);
  await Promise.all([window.earlier(), window.earlier()]);
  expect(window.seqs()).toEqual([2, 3, 4, 5, 6, 7]);
  expect(window.view.get().complete).toBe(false);
  await window.earlier();
  expect(window.view.get().complete).toBe(true);
});

test('an event far back is reached in one read', async () => {
  const window = windowOn(replies(100));
  await window.reload();
  await window.earlier(20);
  expect(window.seqs()).toContain(20);
});

test('events that arrive while the end is being read are neither lost nor doubled', async () => {
  const window = windowOn(replies(4));
  const reading = window.reload();
  window.append(replies(2, 4));
  await reading;
  expect(window.seqs()).toEqual([2, 3, 4, 5]);
});

test('a rewind, or an event that went missing, makes it read the end again', async () => {
  const stored = replies(3);
  const window = windowOn(stored);
  await window.reload();
  const rewound = log([{ type: 'rewound', to: 1, conversation: true, files: false }], 4);
  stored.splice(1, 2, ...rewound);
  window.append(rewound);
  await window.changed();
  expect(window.seqs()).toEqual([1, 4]);

  stored.push(...replies(2, 5));
  window.append(replies(1, 6));
  await window.changed();
  expect(window.seqs()).toEqual([4, 5, 6]);
});

test('a long run’s window is cut back, and what was cut can be read again', async () => {
  const stored = replies(2);
  const window = windowOn(stored);
  await window.reload();
  stored.push(...replies(98, 3));
  window.append(stored);
  window.trim();
  expect(window.seqs()).toHaveLength(15);
  await window.earlier(1);
  expect(window.seqs()).toHaveLength(100);
});

test('a streamed reply grows by thread, and goes when it is logged or retried', () => {
  const delta = (text: string, thread?: string): Notice => ({
    type: 'delta',
    session: 's',
    thread,
    delta: { kind: 'text', text },
  });
  const logged = (events: Event[]): Notice => ({ type: 'events', session: 's', events, summary: {} as Summary });
  const live = [delta('안'), delta('x', 'sub'), delta('녕')].reduce(nextLive, NOTHING_LIVE);
  expect(live.replies).toEqual({ [MAIN]: { text: '안녕' }, sub: { text: 'x' } });
  expect(nextLive(live, logged(replies(1))).replies).toEqual({ sub: { text: 'x' } });
  const retry = log([{ type: 'decision-made', action: 'retry', kind: 'server', message: '', thread: 'sub' }]);
  expect(nextLive(live, logged(retry)).replies).toEqual({ [MAIN]: { text: '안녕' } });
});

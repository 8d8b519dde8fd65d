import { expect, test } from 'vitest';
import type { NewEvent } from '../../src/agent/log/events.ts';
import type { Summary } from '../../src/agent/log/summary.ts';
import { callsByStep, planVersions } from '../../src/ui/plan/history.ts';
import { meaningOf, receiptMarkdown } from '../../src/ui/receipt/receipt-text.ts';
import { groupSessions } from '../../src/ui/sidebar/groups.ts';
import { ended, finished, log, replied } from './logs.ts';

test('each proposal of a plan is a version, and so is the user’s edit', () => {
  const events = log([
    { type: 'plan-proposed', call: 'a', plan: 'one' },
    { type: 'plan-decided', call: 'a', approved: false, comment: 'More.' },
    { type: 'plan-proposed', call: 'b', plan: 'two' },
    { type: 'plan-decided', call: 'b', approved: true, plan: 'three' },
  ]);
  expect(planVersions(events)).toEqual([
    { text: 'one', state: 'sent-back', comment: 'More.' },
    { text: 'two', state: 'proposed' },
    { text: 'three', state: 'edited' },
  ]);
});

test('a call belongs to the step in progress when it finished, with the files that it really changed', () => {
  const working = (on: string): NewEvent => ({
    type: 'steps-set',
    steps: ['first', 'second'].map((content) => ({ content, status: content === on ? 'in_progress' : 'pending' })),
  });
  const change = (id: string): NewEvent => ({
    type: 'changes-accepted',
    id,
    by: 'call',
    changes: [{ path: `${id}.js`, before: null, after: 'directory' }],
  });
  const calls = callsByStep(
    log([
      replied('', { early: 'Read', a: 'Edit', todo: 'TodoWrite', b: 'Edit' }),
      finished('early'),
      working('first'),
      change('a'),
      finished('a'),
      working('second'),
      finished('todo'),
      change('b'),
      { type: 'changes-settled', id: 'b', problem: { kind: 'stale-file', message: '' } },
      finished('b'),
    ]),
  );
  expect(Object.fromEntries(calls)).toMatchObject({
    first: [{ call: { id: 'a' }, paths: ['a.js'] }],
    second: [{ call: { id: 'b' }, paths: [] }],
  });
});

test('a receipt copies as Markdown in the user’s language, and a name cannot break out of it', () => {
  const counts = (passed: number, failed: number) => ({ passed, failed, skipped: 0 });
  const receipt = ended('unverified', {
    files: [{ path: 'a`b.js', before: null, after: 'directory', seq: 1 }],
    checks: [{ name: 'npm test', seq: 1, before: counts(1, 2), after: counts(3, 0) }],
    findings: [{ kind: 'uncovered', subjects: ['c.js'], message: '' }],
  });
  const ending = { ...receipt, seq: 2, at: 0 };
  expect(receiptMarkdown(ending, 'en', String)).toContain('- `npm test`: 2 failed, 1 passed → 3 passed');
  expect(receiptMarkdown(ending, 'en', String)).toContain('- `` a`b.js `` (new)');
  expect(receiptMarkdown(ending, 'ko', String)).toContain('- 어떤 검사도 이 파일을 다루지 않습니다: `c.js`');
});

test('a verified run in which no check ran does not speak of checks passing', () => {
  expect(meaningOf({ ...ended('verified'), seq: 1, at: 0 }, 'en')).not.toMatch(/checks pass/);
});

test('sessions are grouped by folder, latest first, and found in either form of Hangul', () => {
  const sessions = [
    ['a', '보고서 작성'.normalize('NFD')],
    ['b', 'Fix the tests'],
    ['a', 'Totals'],
  ].map(([folder, title], at) => ({ workspace: folder, folder, title, updatedAt: at * 60_000 }) as Summary);
  const found = (query: string) => groupSessions(sessions, query).map((group) => [group.folder, group.sessions.length]);
  expect(found('')).toEqual([
    ['a', 2],
    ['b', 1],
  ]);
  expect(found('작성 보고')).toEqual([['a', 1]]);
  expect(found('FIX')).toEqual([['b', 1]]);
});

import { expect, test } from 'vitest';
import type { Entry } from '../../src/ui/launcher/entries.tsx';
import { rowsFor } from '../../src/ui/launcher/rows.ts';
import { searchable, searchableThing } from '../../src/workspace/matcher.ts';

const entries = [
  { id: '/debug', kind: 'skill', ...searchableThing('debug', 'Find and fix the cause of a bug') },
  { id: 'theme', kind: 'setting', ...searchableThing('Theme') },
  { id: 'theme', kind: 'setting', ...searchableThing('테마') },
  { id: 'file', kind: 'file', ...searchable('src/debug-theme.ts') },
] as Entry[];

test.each([
  ['theme', ['theme', 'file', 'task']],
  ['ㅌㅁ', ['theme', 'task']],
  ['cause', ['/debug', 'task']],
  ['fix the bug', ['task', '/debug']],
  ['srcdbg', ['task', 'file']],
  ['/deb', ['/debug', 'task']],
  ['/debug theme', ['task']],
  ['!debug', ['task']],
])('the launcher lists for %s: %j', (query, ids) => {
  expect(rowsFor(query, entries, [{ id: 'task' } as Entry]).map(({ id }) => id)).toEqual(ids);
});

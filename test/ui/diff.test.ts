import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffRows, type Line, piecesOf, revealed } from '../../src/ui/diff/rows.ts';

const linesOf = (before: string, after: string) => diffRows(before, after).filter((row) => row.sign !== 'gap');

test('a reworded line marks only the words that differ', () => {
  const [removed, added] = linesOf('return a - b;\n', 'return a + b;\n') as [Line, Line];
  expect(piecesOf(removed).filter(({ changed }) => changed)).toEqual([{ text: '-', changed: true }]);
  expect(piecesOf(added).filter(({ changed }) => changed)).toEqual([{ text: '+', changed: true }]);
});

test('a change that is only a lost line end can be seen', () => {
  expect(linesOf('a\n', 'a')).toMatchObject([{ sign: '-' }, { sign: '+', unterminated: true }]);
});

test('a character that reorders a line is spelled out', () => {
  expect(revealed('a\u202eb')).toBe('a‹U+202E›b');
});

test('each row is the line of that number, and the rows account for the whole difference', () => {
  const file = fc.array(fc.constantFrom('a', 'b', '가', '', '-x', '+y'), { maxLength: 30 });
  const text = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
  fc.assert(
    fc.property(file, file, (before, after) => {
      const rows = linesOf(text(before), text(after));
      for (const row of rows) expect(row.before ? before[row.before - 1] : after[(row.after ?? 0) - 1]).toBe(row.text);
      const kept = before.filter((_, at) => !rows.some((row) => row.sign === '-' && row.before === at + 1));
      expect(after.filter((_, at) => !rows.some((row) => row.sign === '+' && row.after === at + 1))).toEqual(kept);
    }),
    { seed: 1 },
  );
});

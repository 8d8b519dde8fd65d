import { structuredPatch } from 'diff';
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

test('a few changes are shown with the lines and gaps of a unified diff', () => {
  const file = fc.array(fc.constantFrom('a\n', 'b\n', 'c\n', '\n', 'd'), { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(file, file, fc.nat(40), (lines, others, at) => {
      const [before, after] = [
        lines.join(''),
        lines
          .toSpliced(at, 1, ...others.slice(0, 2))
          .toSpliced(2, 1)
          .join(''),
      ];
      const hunks = structuredPatch('', '', before, after, '', '', { context: 3 }).hunks;
      const expected = hunks.flatMap((hunk) => ['gap', ...hunk.lines.filter((line) => !line.startsWith('\\'))]);
      expect(diffRows(before, after).map((row) => row.sign + (row.text ?? ''))).toEqual(expected.slice(1));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('thousands of scattered changes in a long file, and a moved line, are shown as just those', () => {
  const before = Array.from({ length: 30_000 }, (_, line) => (line % 3 ? `{ "id": ${line},\n` : '"open": true },\n'));
  const after = before.map((text, line) => (line % 6 ? text : '"open": false },\n'));
  after.push(...after.splice(1, 1));
  const rows = linesOf(before.join(''), after.join(''));
  const without = (lines, sign, side) => {
    const marked = new Set(rows.filter((row) => row.sign === sign).map((row) => row[side] - 1));
    expect(marked.size).toBe(5001);
    return lines.filter((_, at) => !marked.has(at));
  };
  expect(without(before, '-', 'before')).toEqual(without(after, '+', 'after'));
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { retype } from '../../src/workspace/retype.ts';
import { openText, withLineFeeds } from '../../src/workspace/text.ts';

function saved(before, typed) {
  const bytes = new TextEncoder().encode(before);
  return Buffer.from(retype(bytes, openText(bytes, 'cp949'), typed)).toString();
}

test('lines that were not retyped keep their ends, and new ones get the usual end', () => {
  expect(saved('\ufeffa\r\nb\nc\r\n', 'a\nb\nnew\nc\n')).toBe('\ufeffa\r\nb\nnew\r\nc\r\n');
});

test('a file reads as what was typed, and is untouched when nothing was', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '가', '\n', '\r\n', '\r') });
  fc.assert(
    fc.property(text, text, (before, typed) => {
      expect(withLineFeeds(saved(before, withLineFeeds(typed)))).toBe(withLineFeeds(typed));
      expect(saved(before, withLineFeeds(before))).toBe(before);
    }),
    { seed: 1, numRuns: 500 },
  );
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { edit } from '../../src/tools/edit.ts';
import { read } from '../../src/tools/read.ts';
import { bytesOf, CP949_WORD, fileTools } from './file-tools.ts';

async function edited(before: string | Uint8Array, old_string: string, new_string: string, more = {}) {
  const { disk, run } = fileTools({ f: before });
  const { repairs } = await run(edit, { file_path: 'f', old_string, new_string, ...more });
  return { text: disk.text('f'), bytes: disk.bytes('f'), repaired: repairs !== undefined };
}

const utf16 = (text: string) => Buffer.from(text, 'utf16le');

/** How each encoding starts, how it writes the edit, and pieces of content, damaged ones among them. */
const ENCODINGS = [
  { start: bytesOf(''), encode: bytesOf, pieces: ['가', '😀', '\uFFFD'].map((text) => bytesOf(text)) },
  {
    start: bytesOf('\uFEFF'),
    encode: bytesOf,
    pieces: [bytesOf('가😀'), bytesOf([0xff]), bytesOf([0xea, 0xb0]), bytesOf('\uFEFF')],
  },
  { start: utf16('\uFEFF'), encode: utf16, pieces: ['가', '😀', '\ud800 '].map(utf16) },
  { start: utf16('\uFEFF').swap16(), encode: (text: string) => utf16(text).swap16(), pieces: [utf16('가').swap16()] },
  {
    start: bytesOf(CP949_WORD),
    encode: (text: string) => bytesOf(...text.split(/(똠방)/).map((part) => (part === '똠방' ? CP949_WORD : part))),
    pieces: [bytesOf(CP949_WORD), bytesOf([0xff]), bytesOf([0xb0], ' '), bytesOf([0xc9, 0xa1])],
  },
];

describe('an edit', () => {
  it('keeps every other byte, in any encoding, among any line ends and any damage', async () => {
    const filling = fc.array(fc.nat(20), { maxLength: 15 });
    const property = fc.asyncProperty(
      fc.constantFrom(...ENCODINGS),
      fc.array(filling, { minLength: 2, maxLength: 4 }),
      async ({ start, encode, pieces }, fillings) => {
        const choices = [...pieces, ...['x', '\r\n', '\n', '\r', '\t'].map((text) => encode(text))];
        const parts = fillings.map((picks) => bytesOf(...picks.map((pick) => choices[pick % choices.length] ?? [])));
        const fileWith = (word: string) => bytesOf(start, ...parts.flatMap((part) => [encode(word), part]).slice(1));
        const { bytes } = await edited(fileWith('<old>'), '<old>', '<똠방 $&>', { replace_all: true });
        expect(bytes).toEqual(fileWith('<똠방 $&>'));
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 400 });
  });

  it.each([
    ['each line keeps its own end', 'a\r\nb\nc\r\nd\n', 'a\nb\nc\n', 'a\nb\nC\nc\n', 'a\r\nb\nC\r\nc\r\nd\n'],
    ['a new line takes the end in use there', 'a\nb\r\nc', 'c', 'c\nd', 'a\nb\r\nc\r\nd'],
    ['the model’s own carriage returns do not count', 'a\nb\n', 'a\r\nb', 'a\r\nB', 'a\nB\n'],
    ['half of an emoji is never cut off', 'x😀y', '😀', '😁', 'x😁y'],
  ])('%s', async (_, before, old, replacement, after) => {
    expect(await edited(before, old, replacement)).toMatchObject({ text: after, repaired: false });
  });

  it('refuses what the encoding cannot hold', async () => {
    await expect(edited(bytesOf(CP949_WORD, ' x'), 'x', '✅')).rejects.toThrow(/CP949, which has no "✅"/);
  });

  it('says where the text stands when it is there more than once', async () => {
    await expect(edited('a\nx\nb\nx\n', 'x', 'y')).rejects.toThrow(/2 times \(at line 2, 4\)/);
    await expect(edited('aaa', 'aa', 'b')).rejects.toThrow(/2 times/);
  });

  it('shows the closest text when nothing fits', async () => {
    const before = 'import x;\n\nfunction total(items) {\n  return sum(items);\n}\n';
    await expect(edited(before, 'function total(list) {\n  return sum(list);', '')).rejects.toThrow(
      'line 3. Copy from it exactly:\nfunction total(items) {\n  return sum(items);',
    );
  });

  it('is refused once the file has changed behind the model’s back, until it reads again', async () => {
    const { disk, run } = fileTools({ f: 'one' });
    const request = { file_path: 'f', old_string: 'one', new_string: '1' };
    await run(read, request);
    disk.put('f', 'one two');
    await expect(run(edit, request)).rejects.toMatchObject({ kind: 'stale-file' });
    await run(read, request);
    await run(edit, request);
    expect(disk.text('f')).toBe('1 two');
  });

  it('with no old text creates a file, but replaces none', async () => {
    const { disk, run } = fileTools();
    await run(edit, { file_path: 'new', old_string: '', new_string: 'a' });
    await expect(run(edit, { file_path: 'new', old_string: '', new_string: 'b' })).rejects.toThrow(/is empty/);
    expect(disk.text('new')).toBe('a');
  });
});

describe('a near miss', () => {
  it.each([
    [
      'spaces for tabs',
      'if a:\n\tb()\n',
      'if a:\n    b()',
      'if a:\n    if c:\n        b()',
      'if a:\n\tif c:\n\t\tb()\n',
    ],
    [
      'two spaces for four',
      'f {\n    a\n}\n',
      'f {\n  a\n}',
      'f {\n  g {\n    a\n  }\n}',
      'f {\n    g {\n        a\n    }\n}\n',
    ],
    [
      'a block without its indent',
      '  x:\n    a\n    b\n',
      'a\nb',
      'a\nif z:\n  b',
      '  x:\n    a\n    if z:\n      b\n',
    ],
    ['curly quotes', 'say “hi” to ‘al’ 1', 'say "hi" to \'al\' 1', 'say "bye" to \'al\' 2', 'say “bye” to ‘al’ 2'],
    ['spaces at line ends', 'a  \r\nb \r\nc', 'a\nb\n', 'a\nB\nb2\n', 'a  \r\nB \r\nb2\r\nc'],
    ['a no-break space', '금액\u00a0합계: 1', '금액 합계: 1', '금액 합계: 2', '금액\u00a0합계: 2'],
    ['decomposed Hangul', `${'보고서'.normalize('NFD')} 1`, '보고서 1', '보고서 2', `${'보고서'.normalize('NFD')} 2`],
    ['pasted line numbers', 'a\n\nb\n', '1\ta\n2\t\n3\tb', '1\ta\n2\t\n3\tc', 'a\n\nc\n'],
    ['escaped line ends', 'a\nb\n', 'a\\nb', 'a\\nc', 'a\nc\n'],
    [
      'a first line that starts late',
      '  f(“a”,\n    b)\n',
      'f("a",\n    b)',
      'f("a",\n    b)\n  g()',
      '  f(“a”,\n    b)\n  g()\n',
    ],
    ['whole lines removed', '\ta\n\tb\n\tc\n', '  a\n  b\n', '', '\tc\n'],
    ['no final line end', 'a\nb = 1', 'b = 1\n', 'b = 2\n', 'a\nb = 2'],
  ])('changes only what differs: %s', async (_, before, old, replacement, after) => {
    expect(await edited(before, old, replacement)).toMatchObject({ text: after, repaired: true });
  });

  it.each([
    ['two places fit', '\ta()\n\t\ta()\n', '  a()', '  b()'],
    ['a word differs', 'let count = 1', 'let total = 1', 'let total = 2'],
    ['lines of different depth were written as one depth', 'if a:\n  b\nc\n', 'if a:\nb\nc', 'if a:\nb\nnew\nc'],
    ['the edit was made already', 'a\n    b\n', 'a\n  b', 'a\n    b'],
  ])('is refused when %s', async (_, before, old, replacement) => {
    await expect(edited(before, old, replacement)).rejects.toMatchObject({ kind: 'not-found' });
  });

  it('is refused when repair is off', async () => {
    const { run } = fileTools({ f: '\ta' }, { repair: false });
    await expect(run(edit, { file_path: 'f', old_string: '  a', new_string: '  b' })).rejects.toThrow(/closest text/);
  });
});

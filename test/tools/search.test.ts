import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { glob } from '../../src/tools/glob.ts';
import { grep } from '../../src/tools/grep.ts';
import { lineByLine } from '../../src/workspace/find-lines.ts';
import { factsOf } from '../../src/workspace/pattern-facts.ts';
import { bytesOf, CP949_WORD, fileTools } from './file-tools.ts';

const found = async (files: Parameters<typeof fileTools>[0], input: object) =>
  (await fileTools(files).run(grep, { ...input })).text;

describe('Grep', () => {
  it('finds, from a warm index, the lines that testing each one would', async () => {
    const atom = fc.constantFrom(
      'a',
      'b',
      'abc',
      'Ca',
      '한글',
      '.',
      '[ab]',
      '\\s',
      '(ab|c)',
      '(?:abc|cab)',
      '(a+|b)',
      '\\.',
    );
    const piece = fc.tuple(atom, fc.constantFrom('', '', '', '*', '+', '?', '{2}')).map((parts) => parts.join(''));
    const branch = fc
      .tuple(fc.constantFrom('', '^'), fc.array(piece, { minLength: 1, maxLength: 3 }), fc.constantFrom('', '$'))
      .map((parts) => parts.flat().join(''));
    const pattern = fc.array(branch, { minLength: 1, maxLength: 2 }).map((branches) => branches.join('|'));
    const line = fc.string({ unit: fc.constantFrom('a', 'b', 'C', 'abc', 'cab', ' ', '.', '한글'), maxLength: 5 });
    const property = fc.asyncProperty(pattern, fc.array(line), fc.boolean(), async (pattern, lines, caseless) => {
      const { run } = fileTools({ f: lines.map((text) => `${text}\r\n`).join('') });
      await run(grep, { pattern: '.' });
      const regex = new RegExp(pattern, caseless ? 'i' : '');
      const expected = lines.flatMap((text, index) => (regex.test(text) ? [`${index + 1}:${text}`] : []));
      expect((await run(grep, { pattern, '-i': caseless })).text).toBe(
        expected.length ? ['f', ...expected].join('\n') : 'No matches.',
      );
    });
    await fc.assert(property, { seed: 5, numRuns: 500 });
  });

  it('finds in a line too long for the browser’s engine what it would find there', async () => {
    const atom = fc.constantFrom(
      ...'a b ab \\s [ab] [^;] (ab|c) (?=a) (?<!b) \\b ^ $ | a+ b* \\w+ [ab]? 😀'.split(' '),
    );
    const line = fc.string({
      unit: fc.constantFrom('a', 'b', 'ab', 'C', ' ', ';', ';', '😀'),
      size: 'medium',
      maxLength: 40,
    });
    const property = fc.asyncProperty(fc.array(atom, { maxLength: 5 }), line, async (atoms, text) => {
      const plain = new RegExp(atoms.join(''), 'iu');
      const lines = lineByLine({ ...factsOf(plain.source, 'iu', true), safeLength: 12 }, async () => plain);
      expect(await lines(`${text}\n`, 1)).toEqual(plain.test(text) ? [0] : []);
    });
    await fc.assert(property, { seed: 6, numRuns: 2000 });
  });

  it('finds a line where another choice of the pattern would run on into the next', async () => {
    expect(await found({ f: 'xz\ny\n' }, { pattern: 'x..y|z' })).toBe('f\n1:xz');
  });

  it('finds every line of a file that is indexed in many blocks', async () => {
    const lines = Array.from({ length: 9000 }, (_, at) => `line ${at} of ${at % 1000 === 999 ? 'needle' : 'hay'}`);
    const { run } = fileTools({ f: lines.join('\n') });
    const expected = lines.flatMap((line, at) => (line.endsWith('needle') ? [`${at + 1}:${line}`] : [])).join('\n');
    for (const _ of ['cold', 'warm']) expect((await run(grep, { pattern: 'of needle$' })).text).toBe(`f\n${expected}`);
  });

  it('reads every usual encoding, and passes over binary files', async () => {
    const files = {
      a: '똠방',
      b: Buffer.from('\uFEFF똠방', 'utf16le'),
      c: bytesOf(CP949_WORD),
      d: bytesOf([0], '똠방'),
      e: `old Mac\r${'똠방'.normalize('NFD')}\r`,
    };
    expect(await found(files, { pattern: '^똠방$', output_mode: 'files_with_matches' })).toBe('a\nb\nc\ne');
  });

  const code = { 'a.js': 'one\ntwo\nthree\nfour\nfive\nsix\n', 'lib/b.ts': 'two\r\n합계 two\r\n총합계\r\n' };

  it.each([
    [{ pattern: 'two', output_mode: 'count' }, 'a.js:1\nlib/b.ts:2'],
    [{ pattern: 'one|six|two', path: 'a.js', '-C': 1 }, 'a.js\n1:one\n2:two\n3-three\n--\n5-five\n6:six'],
    [{ pattern: '^two' }, 'a.js\n2:two\n\nlib/b.ts\n1:two'],
    [{ pattern: '^two', glob: '*.{js,jsx}' }, 'a.js\n2:two'],
    [{ pattern: '^two', glob: '*.js,*.ts !lib/**' }, 'a.js\n2:two'],
    [{ pattern: '(?i)^TWO', type: 'ts' }, 'lib/b.ts\n1:two'],
    [{ pattern: '\\b합계\\b' }, 'lib/b.ts\n2:합계 two'],
    [{ pattern: '^\\w+계$' }, 'lib/b.ts\n3:총합계'],
    [{ pattern: '\\p{Hangul} [[:alpha:]]' }, 'lib/b.ts\n2:합계 two'],
    [{ pattern: ' two\\n총', multiline: true }, 'lib/b.ts\n2:합계 two\n3:총합계'],
    [
      { pattern: 'two', head_limit: 1 },
      'a.js\n2:two\nThese are the first 1 results. Narrow the search, or raise head_limit.',
    ],
  ])('answers %o', async (input, text) => {
    expect(await found(code, input)).toBe(text);
  });

  it.each([{ pattern: '(a+)+$' }, { pattern: '(a|aa)*$' }, { pattern: 'a.*a.*a.*a.*a.*a$', multiline: true }])(
    'ends on a pattern that backtracking never would: %o',
    async (input) => {
      expect(await found({ f: `${'a'.repeat(20_000)}!\n`, g: 'aaaaaa' }, input)).toContain('g\n1:aaaaaa');
    },
  );

  it('refuses a risky pattern that only backtracking can run', async () => {
    await expect(found({ f: `${'a'.repeat(99)}!` }, { pattern: '(a+)+\\1$' })).rejects.toThrow(/could take too long/);
  });

  it('takes what is no regular expression as plain text, and says so', async () => {
    expect(await found({ f: 'sum(a' }, { pattern: 'sum(' })).toMatch(/^f\n1:sum\(a\n.*plain text/);
    await expect(fileTools({}, { repair: false }).run(grep, { pattern: 'sum(' })).rejects.toThrow(/backslash/);
  });

  it('shows the match in a very long line, and names a document that it could not open', async () => {
    const text = await found(
      { f: `${'x'.repeat(9000)}needle${'x'.repeat(9000)}`, 'bad.docx': 'PK' },
      { pattern: 'needle' },
    );
    expect(text).toMatch(/^f\n1:…x{100}needlex+…\nNot searched.*bad\.docx\.$/);
  });
});

describe('Glob', () => {
  const korean = '문서/보고(최종).md'.normalize('NFD');
  const files = { '.gitignore': 'out', 'a.js': '', 'src/b.js': '', 'src/c.ts': '', 'out/d.js': '', [korean]: '' };

  it.each([
    [{ pattern: '*.js' }, 'a.js\nsrc/b.js'],
    [{ pattern: './src/**/*.{js,ts}' }, 'src/b.js\nsrc/c.ts'],
    [{ pattern: '/workspace/src/*.ts' }, 'src/c.ts'],
    [{ pattern: 'src\\*.ts' }, 'src/c.ts'],
    [{ pattern: '*.js', path: 'out' }, 'out/d.js'],
    [{ pattern: '문서/*(최종).md' }, korean],
  ])('answers %o', async (input, text) => {
    expect((await fileTools(files).run(glob, input)).text).toBe(text);
  });
});

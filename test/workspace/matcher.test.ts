import { convertHangulToQwerty, convertQwertyToAlphabet, getChoseong, removeLastCharacter } from 'es-hangul';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findFiles } from '../../src/workspace/find-files.ts';
import { openFolder } from '../../src/workspace/folder.ts';
import { bestMatches, searchable } from '../../src/workspace/matcher.ts';
import { MemoryDisk } from './memory-handle.ts';

const matches = (paths: string[], typed: string, limit = 100) => bestMatches(paths.map(searchable), typed, limit);
const find = (paths: string[], typed: string, limit?: number) =>
  matches(paths, typed, limit).map(({ item }) => item.text);
const SEEDED = { seed: 8, numRuns: 300 };

describe('finding a name by what was typed', () => {
  const report = '문서/분기 보고서.docx'.normalize('NFD');
  const paths = ['docs/invoice-notes.md', 'src/invoice.js', 'src/main.js', report, 'README.md', 'Résumé.pdf'];

  it.each([
    ['INV', ['src/invoice.js', 'docs/invoice-notes.md']],
    ['srcmain', ['src/main.js']],
    ['src\\main', ['src/main.js']],
    ['notes invoice', ['docs/invoice-notes.md']],
    ['resume', ['Résumé.pdf']],
    ['ㅂㄱㅅ', [report]],
    ['ㅂㄳ', [report]],
    ['보곳', [report]],
    ['분기보고서', [report]],
    ['분기_보고', [report]],
    ['qhrhtj', [report]],
    ['QHRHTJ.docx', [report]],
    ['qrt', [report]],
    ['ㄱㄷㅁ읃', ['README.md']],
    ['fix the invoice', []],
    ['zzz', []],
  ])('%s', (typed, found) => {
    expect(find(paths, typed)).toEqual(found);
  });

  it('puts what was typed before what the other layout would have typed, and both before scattered letters', () => {
    expect(find(['rank.md', 'rk.md', '문서/국가별 현황.md'], '가')).toEqual([
      '문서/국가별 현황.md',
      'rk.md',
      'rank.md',
    ]);
    expect(matches(['rank.md', 'rk.md'], 'rk').map(({ loose }) => loose)).toEqual([false, true]);
  });
});

describe('for any name', () => {
  const syllable = fc.integer({ min: 0xac00, max: 0xd7a3 }).map((code) => String.fromCharCode(code));
  const korean = fc.string({ unit: syllable, minLength: 2, maxLength: 6 });
  const isSure = (path: string, typed: string) => matches([path], typed)[0]?.loose === false;

  it('a Korean one is found whole, half composed, by its initials and by its keys, however it is stored', () => {
    const property = fc.property(korean, korean, fc.constantFrom('NFC', 'NFD'), (before, word, form) => {
      const path = `a/${before} ${word}.txt`.normalize(form);
      const typed = [word, word.normalize('NFD'), removeLastCharacter(word), getChoseong(word)];
      for (const each of [...typed, convertHangulToQwerty(word)]) expect(isSure(path, each), each).toBe(true);
    });
    fc.assert(property, SEEDED);
  });

  it('a Latin one is found with the Korean layout left on', () => {
    const property = fc.property(fc.stringMatching(/^[a-z][a-z0-9]{0,11}$/), (word) =>
      isSure(`src/${word.toUpperCase()}.ts`, convertQwertyToAlphabet(word)),
    );
    fc.assert(property, SEEDED);
  });

  it('any text finds itself', () => {
    const texts = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !text.includes('\\'));
    fc.assert(
      fc.property(texts, (text) => find([text], text).length === 1),
      SEEDED,
    );
  });

  it('a short list is the start of the whole one', () => {
    const text = (maxLength: number) => fc.string({ unit: fc.constantFrom(...'rk/. 가각ㄱ'), maxLength });
    const many = fc.array(text(30), { maxLength: 60, size: 'max' });
    const property = fc.property(many, text(4), fc.nat(5), (paths, typed, limit) => {
      expect(find(paths, typed, limit)).toEqual(find(paths, typed).slice(0, limit));
    });
    fc.assert(property, SEEDED);
  });
});

it('finds a file that was added since the last search', async () => {
  const disk = new MemoryDisk({ 'a.txt': '' });
  const folder = openFolder(disk.handle());
  expect(await findFiles(folder, 'ㅂㄱㅅ', 5)).toEqual([]);
  disk.put('보고서.txt', '');
  expect(await findFiles(folder, 'ㅂㄱㅅ', 5)).toEqual(['보고서.txt']);
});

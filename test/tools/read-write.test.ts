import { describe, expect, it } from 'vitest';
import { edit } from '../../src/tools/edit.ts';
import { grep } from '../../src/tools/grep.ts';
import { read } from '../../src/tools/read.ts';
import { write } from '../../src/tools/write.ts';
import { bytesOf, CP949_WORD, fileTools } from './file-tools.ts';

const lines = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('');

describe('Read', () => {
  it('gives every line once when its offsets are followed, each page within the limit', async () => {
    const { run } = fileTools({ f: lines(300) });
    const shown: string[] = [];
    for (let offset = 1; offset; ) {
      const { text } = await run(read, { file_path: 'f', offset });
      expect(text.length).toBeLessThanOrEqual(1000);
      shown.push(...[...text.matchAll(/^\d+\t(.*)$/gm)].map((match) => `${match[1]}\n`));
      offset = Number(/use offset (\d+)/.exec(text)?.[1]);
    }
    expect(shown.join('')).toBe(lines(300));
  });

  it.each([
    ['a part', lines(9), { offset: 2, limit: 1 }, '2\tline 2\n(Lines 2-2 of 9. For more, use offset 3.)'],
    ['the end', lines(9), { offset: -1 }, '9\tline 9'],
    ['CP949 with CRLF', bytesOf(CP949_WORD, '\r\nb'), {}, '1\t똠방\n2\tb'],
    ['UTF-16', Buffer.from('\uFEFF한글', 'utf16le'), {}, '1\t한글'],
    ['UTF-8 that was cut inside a character', bytesOf('가나다라마', [0xeb]), {}, '1\t가나다라마\uFFFD'],
    ['an empty file', '', {}, '(empty)'],
    ['a binary file', bytesOf([1, 0, 2]), {}, 'f is a binary file of 3 bytes, with no text to show.'],
  ])('shows %s', async (_, content, paging, text) => {
    expect((await fileTools({ f: content }).run(read, { file_path: 'f', ...paging })).text).toBe(text);
  });

  it('cuts a line that is longer than a page, and says so', async () => {
    const { text } = await fileTools({ f: `${'x'.repeat(5000)}\nnext` }).run(read, { file_path: 'f' });
    expect(text).toMatch(/This line is cut[^$]*offset 2/);
    expect(text.length).toBeLessThanOrEqual(1000);
  });

  it('gives an image as an image, and a directory as its listing', async () => {
    const { run } = fileTools({ 'd/shot': bytesOf([0x89], 'PNG\r\n', [0x1a, 0x0a, 0]), 'd/sub/': '' });
    expect((await run(read, { file_path: 'd/shot' })).images).toMatchObject([{ mediaType: 'image/png' }]);
    expect((await run(read, { file_path: 'd' })).text).toBe('shot\nsub/');
  });

  it.each(['invoice.js', 'src/Invoice.ts', 'src/invoce.js', '/home/me/app/src/invoice.js'])(
    'names the nearest file to %s',
    async (file_path) => {
      const { run } = fileTools({ 'src/invoice.js': '', 'src/main.js': '' });
      await expect(run(read, { file_path })).rejects.toThrow(/Did you mean src\/invoice\.js\?/);
    },
  );
});

describe('Write', () => {
  async function rewritten(before: string | Uint8Array, content: string, file_path = 'f') {
    const { disk, run } = fileTools({ [file_path]: before });
    await run(read, { file_path });
    await run(write, { file_path, content });
    return disk.bytes(file_path);
  }

  it.each([
    ['CP949 and CRLF', bytesOf(CP949_WORD, '\r\n'), 'a\n똠방\n', bytesOf('a\r\n', CP949_WORD, '\r\n')],
    ['Hanja that CP949 holds twice', bytesOf(CP949_WORD), '\uf9bf', bytesOf([0xe8, 0xf9])],
    ['a byte-order mark', '\uFEFFa', 'b', bytesOf('\uFEFFb')],
    ['UTF-16', Buffer.from('\uFEFFa', 'utf16le'), '한', bytesOf(Buffer.from('\uFEFF한', 'utf16le'))],
    ['mixed line ends', 'a\nb\r\nc\n', 'b\nnew\n', bytesOf('b\r\nnew\n')],
  ])('keeps %s', async (_, before, content, after) => {
    expect(await rewritten(before, content)).toEqual(after);
  });

  it('marks a new table as UTF-8 where Excel would misread it, and only there', async () => {
    const { disk, run } = fileTools();
    const files = { 'a.csv': '이름\n', 'b.tsv': '이름\n', 'c.csv': 'name\n', 'd.txt': '이름\n' };
    for (const [file_path, content] of Object.entries(files)) await run(write, { file_path, content });
    expect(disk.snapshot()).toEqual({ ...files, 'a.csv': '\uFEFF이름\n', 'b.tsv': '\uFEFF이름\n' });
  });

  it('puts no new text in a CSV that Excel would run as a formula', async () => {
    const { disk, run } = fileTools({ 'old.csv': 'a,b\n=A1,x\n' });
    for (const field of ['=1+1', '"+82-10-1234-5678"', '- 할인', '@SUM(1)'])
      await expect(run(write, { file_path: 'a.csv', content: `a,b\nx,${field}` })).rejects.toThrow(
        'in row 2 as a formula',
      );
    await expect(run(edit, { file_path: 'old.csv', old_string: 'x', new_string: '=B1' })).rejects.toThrow('run =B1');

    await run(edit, { file_path: 'old.csv', old_string: 'x', new_string: '-1.5' });
    const harmless = { 'a.csv': 'a,b,c\n-,@kim,"-1,200"\n', 'fixtures/b.csv': '=1+1\n' };
    for (const [file_path, content] of Object.entries(harmless)) await run(write, { file_path, content });
    expect(disk.snapshot()).toMatchObject({ ...harmless, 'old.csv': 'a,b\n=A1,-1.5\n' });
  });

  it('replaces no file that the model has not seen as it is', async () => {
    const { disk, run } = fileTools({ f: 'mine' });
    const request = { file_path: 'f', content: 'x' };
    await expect(run(write, request)).rejects.toThrow(/Read it before/);
    await run(read, request);
    disk.put('f', 'mine, later');
    await expect(run(write, request)).rejects.toMatchObject({ kind: 'stale-file' });
    expect(disk.text('f')).toBe('mine, later');
  });

  it.each([
    '// ... 나머지 동일',
    '# ... rest of the code ...',
    '/* 기존 코드 유지 */',
    '<!-- ... -->',
    '(이하 생략)',
    '  // the other methods remain unchanged',
    '{/* ... existing code ... */}',
  ])('refuses to put "%s" in the place of lines', async (line) => {
    await expect(rewritten(lines(200), `line 1\n${line}\n`)).rejects.toThrow(/Use Edit/);
  });

  it.each([
    '  ...rest,',
    '...rest',
    '...',
    '// Loading...',
    '# 나머지 연산',
    '[...existing, one]',
    '// Keep the same order.',
  ])('takes "%s" for ordinary text', async (line) => {
    expect(await rewritten(lines(200), line)).toEqual(bytesOf(line));
  });
});

it('a document is written, searched, edited and read as Markdown', async () => {
  const { run } = fileTools();
  await run(write, { file_path: '계약.docx', content: '# 계약\n\n납기는 **3월** 말이다.' });
  expect((await run(grep, { pattern: '납기' })).text).toMatch(/^계약\.docx\n\d+:납기는/);
  await run(edit, { file_path: '계약.docx', old_string: '3월 말', new_string: '4월 초' });
  expect((await run(read, { file_path: '계약.docx' })).text).toMatch(/4월.* 초/);
});

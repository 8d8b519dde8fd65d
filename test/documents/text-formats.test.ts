import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { editDocument, inspectDocument, readDocument } from '../../src/documents/index.ts';
import { edited, make, PNG, partsOf, roundTrip } from './files.ts';

const TEXT =
  '# 계약서\n\n납기는 **3월** 31일로 한다.\n\n대금은 일시불로 한다.\n\n| 항목 | 내용 |\n|---|---|\n| 성명 | |\n| 소속 | 영업 |\n';

describe.each([
  ['a.docx', 'word/document.xml'],
  ['a.pptx', 'ppt/slides/slide1.xml'],
  ['a.hwpx', 'Contents/section0.xml'],
])('%s', (path, body) => {
  const change = async (old_string: string, new_string: string, replace_all = false) => {
    const result = await edited(path, await make(path, TEXT), { old_string, new_string, replace_all });
    new SaxesParser({ xmlns: true }).write(result.parts[body] ?? '').close();
    return { ...result, text: result.text.replaceAll('**', '') };
  };

  test('every part is well-formed, and the file reopens with no problem', async () => {
    const bytes = await make(
      path,
      `---\ntitle: R&D\nfooter: <대외비>\n---\n[TOC]\n\n${TEXT}\n1. 하나\n   - [둘](https://example.com/?a=1&b=2)\n\n![로고](logo.png)`,
      { 'logo.png': PNG },
    );
    for (const [name, xml] of Object.entries(partsOf(bytes)))
      if (/\.(xml|rels|hpf)$/.test(name)) new SaxesParser({ xmlns: true }).write(xml).close();
    expect(await inspectDocument(path, bytes)).toEqual({ problems: [], uncomputed: [] });
  });

  test('Korean office text is not mistaken for markup', async () => {
    const line = 'R&D <검토> <name> 1~3월, 4~6월 홍*동, 김*수 010-****-1234 a_b_c';
    expect(await roundTrip(path, `# 제목\n\n${line}\n\n2027. 1. 2.`)).toContain(`${line}\n\n2027. 1. 2.`);
  });

  test('an edit crosses formatting, and changes only the part that holds the text', async () => {
    const { text, changed } = await change('3월 31일', '4월 30일');
    expect(text).toContain('납기는 4월 30일로 한다.');
    expect(changed).toEqual([body]);
  });

  test('old_string may carry the marks that Read showed', async () => {
    expect((await change('# 계약서\n\n납기는 **3월** 31일', '# 약정서\n\n납기는 **5월** 1일')).text).toContain(
      '# 약정서\n\n납기는 5월 1일로 한다.',
    );
  });

  test('an empty cell of a form is filled in through its row', async () => {
    expect((await change('| 성명 |  |', '| 성명 | 홍길동 |')).text).toContain('| 성명 | 홍길동 |\n| 소속 | 영업 |');
  });

  test('rows are added and removed', async () => {
    expect((await change('| 성명 | |', '| 성명 | |\n| 직급 | 대리 |')).text).toContain(
      '| 성명 |  |\n| 직급 | 대리 |\n| 소속 | 영업 |',
    );
    expect((await change('| 성명 | |\n', '')).text).toContain('|---|---|\n| 소속 | 영업 |');
  });

  test('paragraphs are added and removed', async () => {
    expect((await change('일시불로 한다.', '일시불로 한다.\n\n세금은 별도다.')).text).toContain(
      '대금은 일시불로 한다.\n\n세금은 별도다.\n\n|',
    );
    expect((await change('대금은 일시불로 한다.\n\n', '')).text).toContain('31일로 한다.\n\n| 항목');
  });

  test('text that stands twice needs replace_all, and text that is missing gets a hint', async () => {
    await expect(change('한다.', '합니다.')).rejects.toThrow('matches 2 places');
    expect((await change('한다.', '합니다.', true)).text.match(/합니다/g)).toHaveLength(2);
    await expect(change('대금은 할부로 한다.', 'x')).rejects.toThrow('nearest text is: 대금은 일시불로 한다.');
  });

  test('any stretch of a paragraph can be replaced, however its runs fall', async () => {
    const bytes = await make(path, '# 제목\n\n가나**다라**마 바**사** 아자<차>&카');
    const whole = '가나다라마 바사 아자<차>&카';
    const cut = fc.tuple(
      fc.nat(whole.length - 1),
      fc.integer({ min: 1, max: 9 }),
      fc.stringMatching(/^[가나 a&<]{0,5}z$/),
    );
    await fc.assert(
      fc.asyncProperty(cut, async ([from, length, fresh]) => {
        const old = whole.slice(from, from + length);
        fc.pre(old.trim() !== '');
        const { bytes: after } = await editDocument(path, bytes, { old_string: old, new_string: fresh });
        expect((await readDocument(path, after)).replaceAll('**', '')).toContain(
          whole.replace(old, () => fresh).trim(),
        );
      }),
      { seed: 7, numRuns: 60 },
    );
  });

  test('a template gives its look, and none of its old text or pictures', async () => {
    const template = await make(
      path,
      '---\nheader: 회사 로고\n---\n# 비밀 제목\n\n비밀 본문\n\nNotes: 비밀\n\n![](logo.png)',
      { 'logo.png': PNG },
    );
    const bytes = await make(path, `---\ntemplate: 양식${path}\n---\n${TEXT}\n- 새 항목`, {
      [`양식${path}`]: template,
    });
    expect(JSON.stringify(partsOf(bytes))).not.toMatch(/비밀|\.png/);
    expect(await readDocument(path, bytes)).toMatch(path === 'a.pptx' ? /새 항목/ : /회사 로고/);
    expect((await inspectDocument(path, bytes))?.problems).toEqual([]);
  });
});

test('a slip in the front matter, a chart or an image is answered with what is allowed', async () => {
  await expect(make('a.docx', '---\ntempalte: a.docx\n---\n')).rejects.toThrow(/tempalte.*template/);
  await expect(make('a.docx', '```chart\ntype: radar\n```')).rejects.toThrow('column, bar, line or pie');
  await expect(make('a.docx', '![](https://example.com/a.png)')).rejects.toThrow('must be files in the folder');
  await expect(make('a.docx', '![](a.png)')).rejects.toThrow('a.png does not exist');
});

test('a row that is wider than its header loses no cell', async () => {
  expect(await roundTrip('a.docx', '| a |\n|---|\n| 1 | 2 \\| 3 |')).toContain('| 1 | 2 \\| 3 |');
});

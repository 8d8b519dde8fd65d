import { expect, test } from 'vitest';
import { readDocument } from '../../src/documents/index.ts';
import { edited, make, partsOf, relating, roundTrip, withParts } from './files.ts';

const run = (text: string) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (content: string, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;

const withBody = async (body: string, parts: Parameters<typeof withParts>[1] = {}) =>
  withParts(await make('a.docx', ''), { 'word/document.xml': (xml) => xml.replace('<w:p/>', body), ...parts });

test('headings, lists, tables, links and margins come back as they were written', async () => {
  const body =
    '# 제목\n\n**굵게(A)**와 *기울임* [링크](https://example.com/)\n\n- 하나\n   - 둘\n3. 셋\n4. 넷\n\n| a | b |\n|---|---|\n| 1<br>2 | 3 |';
  expect(await roundTrip('a.docx', `---\nheader: 대외비\n---\n${body.replace('\n3.', '\n\n3.')}`)).toBe(
    `${body}\n\n[Header] 대외비\n\n[Footer] 1`,
  );
});

test('a new document has real styles, a page number field, contents and an editable chart', async () => {
  const parts = partsOf(
    await make(
      'a.docx',
      '[TOC]\n\n# 실적\n\n| 월 | 매출 | 비고 |\n|---|---|---|\n| 1월 | 1,200 | 12월 이월 |\n| 2월 | 900 | 이상 없음 |\n| 합계 | 2,100 | |\n\n```chart\n```',
    ),
  );
  expect(parts['word/document.xml']).toMatch(/TOC \\o.*<w:pStyle w:val="Heading1"\/>/);
  expect(parts['word/styles.xml']).toContain('<w:name w:val="heading 1"/>');
  expect(parts['word/footer1.xml']).toContain(' PAGE ');
  expect(parts['word/charts/chart1.xml']?.match(/(?<=<c:v>)[^<]*/g)).toEqual(['매출', '1월', '2월', '1200', '900']);
  expect(parts).toHaveProperty(['word/embeddings/data1.xlsx']);
});

test('a chart leaves out a total beside its parts, and takes △ for a minus', async () => {
  const table = '| 지점 | 1월 | 2월 | 합계 |\n|-|-|-|-|\n| 서울 | 50 | △20 | 30 |';
  expect(await roundTrip('a.docx', `${table}\n\n\`\`\`chart\n\`\`\``)).toContain(
    '|  | 1월 | 2월 |\n|---|---|---|\n| 서울 | 50 | -20 |',
  );
});

test('footnotes, comments, tracked changes and text boxes are all read, and each once', async () => {
  const box = `<w:txbxContent>${paragraph(run('상자'))}</w:txbxContent>`;
  const bytes = await withBody(
    paragraph(
      `${run('값은 ')}<w:del><w:r><w:delText>10</w:delText></w:r></w:del><w:ins>${run('20')}</w:ins>` +
        '<w:r><w:footnoteReference w:id="2"/><w:commentReference w:id="0"/></w:r>' +
        `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
    ),
    {
      'word/_rels/document.xml.rels': relating({ f: ['footnotes', 'footnotes.xml'], c: ['comments', 'comments.xml'] }),
      'word/footnotes.xml': `<w:footnotes><w:footnote w:id="2">${paragraph(run('각주'))}</w:footnote></w:footnotes>`,
      'word/comments.xml': `<w:comments><w:comment w:id="0" w:author="검토자">${paragraph(run('확인'))}</w:comment></w:comments>`,
    },
  );
  expect(await readDocument('a.docx', bytes)).toBe(
    '값은 {--10--}{++20++}[^2][^comment0]\n\n상자\n\n[Footer] 1\n\n[^2]: 각주\n\n[^comment0]: (검토자) 확인',
  );
});

test('automatic numbers read as they print, and an edit may quote them', async () => {
  const level = (at: number, format: string, text: string) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const item = (at: number, text: string) =>
    paragraph(run(text), `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="1"/></w:numPr>`);
  const bytes = await withBody(item(0, '목적') + item(1, '범위') + item(0, '정의'), {
    'word/_rels/document.xml.rels': relating({ n: ['numbering', 'numbering.xml'] }),
    'word/numbering.xml': `<w:numbering><w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '제%1조')}${level(1, 'ganada', '%2.')}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
  });
  const { text } = await edited('a.docx', bytes, { old_string: '제2조 정의', new_string: '제2조 용어\n제3조 기간' });
  expect(text).toContain('제1조 목적\n\n   가. 범위\n\n제2조 용어\n\n제3조 기간');
});

test('a new word takes the look of the one that it replaces, and marks in new_string set it', async () => {
  const bytes = await make('a.docx', '납기는 **3월** 31일로 한다.');
  expect((await edited('a.docx', bytes, { old_string: '3월 31일', new_string: '4월 30일' })).text).toContain(
    '납기는 **4월** 30일로',
  );
  expect((await edited('a.docx', bytes, { old_string: '납기', new_string: '*납기*' })).text).toContain(
    '*납기*는 **3월**',
  );
});

test('a tracked edit keeps the old words, and can itself be edited', async () => {
  const first = await edited('a.docx', await make('a.docx', '대금은 100원이다.\n\n끝'), {
    old_string: '100원이다.\n\n끝',
    new_string: '200원이다.\n\n추가\n\n끝',
    track_changes: true,
  });
  expect(first.text).toContain('대금은 {--100--}{++200++}원이다.\n\n{++추가++}\n\n끝');
  const second = await edited('a.docx', first.bytes, { old_string: '추가', new_string: '보충', track_changes: true });
  expect(second.text).toContain('{++보충++}');
  const ids = second.parts['word/document.xml']?.match(/(?<=<w:(ins|del) w:id=")\d+/g) ?? [];
  expect(new Set(ids).size).toBe(ids.length);
});

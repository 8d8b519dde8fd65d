import { expect, test } from 'vitest';
import { inspectDocument, readDocument } from '../../src/documents/index.ts';
import { edited, make, partsOf, roundTrip, withParts } from './files.ts';

const DECK =
  '---\ntitle: 보고\n---\n# 실적\n\n- 하나\n   - 둘\n\nNotes: 천천히 말한다\n\n# 차트\n\n```chart\ntype: line\n| 월 | 값 |\n|---|---|\n| 1월 | -3 |\n```\n\n# 끝';
const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at + 1)).join('\n');

test('each heading is a slide, with its notes, and slides can be read by number', async () => {
  const bytes = await make('a.pptx', DECK);
  expect(await readDocument('a.pptx', bytes, { pages: '2' })).toBe(
    '<!-- Slide 2 -->\n# 실적\n\n- 하나\n   - 둘\n\n[Notes] 천천히 말한다',
  );
  await expect(readDocument('a.pptx', bytes, { pages: '9' })).rejects.toThrow('which are 1-4');
  expect((await edited('a.pptx', bytes, { old_string: '천천히', new_string: '빨리' })).changed).toEqual([
    'ppt/notesSlides/notesSlide1.xml',
  ]);
});

test('every part is declared, every relationship is used rightly, and no size is negative', async () => {
  const parts = partsOf(await make('a.pptx', DECK));
  const declared = parts['[Content_Types].xml']?.match(/(?<=PartName="\/)[^"]*/g);
  expect(declared?.sort()).toEqual(
    Object.keys(parts)
      .filter((name) => !/\.rels$|^\[/.test(name))
      .sort(),
  );
  for (const [name, xml] of Object.entries(parts)) {
    expect(xml).not.toMatch(/ c[xy]="(-|NaN)/);
    for (const id of xml.match(/(?<= r:(id|embed)=")[^"]*/g) ?? [])
      expect(parts[name.replace(/[^/]*$/, '_rels/$&.rels')]).toContain(`Id="${id}"`);
  }
});

test('the check finds what only PowerPoint would refuse', async () => {
  const broken = withParts(await make('a.pptx', DECK), {
    'ppt/slides/slide3.xml': (xml) => xml.replace('<a:ext cx="', '$&-'),
    '[Content_Types].xml': (xml) => xml.replace('</Types>', '<Override PartName="/ppt/gone.xml" ContentType="x"/>$&'),
  });
  expect((await inspectDocument('a.pptx', broken))?.problems).toEqual([
    'ppt/gone.xml is declared, and missing',
    expect.stringContaining('Slide 3'),
  ]);
});

test('a template whose layouts have no placeholders gets text boxes', async () => {
  const bare = (xml: string) => xml.replace(/<p:ph [^>]*>/g, '');
  const template = withParts(
    await make('a.pptx', '# a'),
    Object.fromEntries([1, 2, 3, 4].map((at) => [`ppt/slideLayouts/slideLayout${at}.xml`, bare])),
  );
  const slide = partsOf(await make('a.pptx', '---\ntemplate: t.pptx\n---\n# 제목\n\n- 내용', { 't.pptx': template }))[
    'ppt/slides/slide1.xml'
  ];
  expect(slide).toMatch(/txBox="1".*<a:xfrm>.*제목.*txBox="1".*<a:xfrm>.*buChar.*내용/);
});

test('text shrinks to fit, and then runs on to further slides with nothing lost', async () => {
  expect(
    partsOf(await make('a.pptx', `# 목록\n\n${lines(10, (at) => `- 항목 ${at}`)}`))['ppt/slides/slide1.xml'],
  ).toMatch(/sz="1\d00".*항목 10/);
  const text = await roundTrip(
    'a.pptx',
    `# 표\n\n| 번호 |\n|---|\n${lines(40, (at) => `| ${at}번 |`)}\n\n${'긴 문장 '.repeat(900)}`,
  );
  expect(text.match(/\d+번/g)).toHaveLength(40);
  expect(text.match(/문장/g)).toHaveLength(900);
  expect(text).toMatch(/# 표 \(2\/\d+\)\n\n\| \*\*번호/);
});

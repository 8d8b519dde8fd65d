import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../src/agent/failure.ts';
import type { Bytes } from '../../src/agent/ports/files.ts';
import { readDocument } from '../../src/documents/index.ts';
import { documentLibrary } from '../../src/documents/library.ts';
import { numberIn, wonIn } from '../../src/documents/table/amounts.ts';
import { dateIn } from '../../src/documents/table/dates.ts';
import { refuseNewFormulas } from '../../src/tools/editing/csv-formulas.ts';
import { make } from './files.ts';
import { untidyFolder, workbook } from './untidy-folder.ts';

const files = new Map(Object.entries(await untidyFolder()));
const documents = documentLibrary({
  read: async (path) => files.get(path) as Bytes,
  write: async (path, bytes) => void files.set(path, bytes),
});
const day = (date: string) => new Date(date);
const tableOf = (path: string, content: string | Bytes, options = {}) => {
  files.set(path, typeof content === 'string' ? new TextEncoder().encode(content) : content);
  return documents.readTable(path, options);
};

test('a sheet behind a cover loses its title, totals and footnote, and its two heading rows become one', async () => {
  expect(await documents.readTable('실적/서울.xlsx')).toMatchObject({
    heading: ['지점', '일자', '품목', '수량', '금액', '비고'],
    lines: [6, 7, 9, 10],
    rows: [
      ['서울', day('2026-01-12'), '노트북', 12, 18_000_000, null],
      ['서울', day('2026-01-26'), '모니터', 20, 6_400_000, '=재고 확인'],
      ['서울', day('2026-02-09'), '노트북', 9, 13_500_000, null],
      ['서울', day('2026-03-16'), '모니터', -1, -320_000, '반품'],
    ],
    notes: [
      'read 실적, not 안내',
      'left out the total in row 8, 11',
      'left out the note in row 12 (※ 부가세 별도)',
      'took the year of 일자 to be 2026 where it has none',
    ],
  });
});

test.each([
  ['부산.csv', [day('2026-02-11'), '부산', '모니터', 10, 3_200_000], null],
  ['광주.csv', [1_280_000, 4, '모니터', '광주', day('2026-03-05')], null],
  ['대구.xls', [day('2026-03-03'), '대구', '프린터', 7, 2450], 1000],
  ['인천.xls', [day('2026-03-19'), '인천', '모니터', 8, 2_560_000], null],
  ['대전.hwp', [day('2026-02-17'), '대전', '노트북', 2, 3000], 1000],
  ['울산.docx', [day('2026-03-24'), '울산', '프린터', 2, 700_000], null],
])('%s gives values, and its unit', async (name, second, won) => {
  const table = await documents.readTable(`실적/${name}`);
  expect([table.rows[1], table.won]).toEqual([second, won]);
});

test.each(['a.hwpx', 'a.pptx'])('so does a table in %s', async (path) => {
  const { rows } = await tableOf(
    path,
    await make(path, '# 실적\n\n| 부서 | 금액 |\n|-|-|\n| 영업 | 1,200원 |\n| 계 | 1,200 |'),
  );
  expect(rows).toEqual([['영업', 1200]]);
});

test('Read shows an xls, whether it is binary, a web page or text', async () => {
  expect(await readDocument('a.xls', files.get('실적/대구.xls') as Bytes)).toMatch(
    /\| 4 \| 2026-01-20 \| 대구.*\[Merged\] A1:E1/s,
  );
  expect(await readDocument('a.xls', files.get('실적/인천.xls') as Bytes)).toContain('| 인천 | 노트북 |');
  expect(await readDocument('a.xls', new TextEncoder().encode('코드\t이름\n007\t가'))).toContain('| 2 | 007 | 가 |');
});

test('a total that its rows do not add up to is named, and a PDF is refused with what to do', async () => {
  expect((await documents.readTable('실적/대구.xls')).notes).toContain(
    'the total in row 6 gives 금액 as 8540, but its rows add up to 8450',
  );
  await expect(documents.readTable('제주.pdf')).rejects.toThrow('Read it, and Write its rows');
});

test.each([
  ['부서,상반기,,하반기,\n,매출,비용,매출,비용\n영업,1,2,3,4', '부서,상반기 매출,상반기 비용,하반기 매출,하반기 비용'],
  ['부서,수량,금액\n,(개),(천원)\n영업,1,2', '부서,수량(개),금액(천원)'],
  ['작성일,2026-03-01,작성자,김\n\n부서,품목,수량,금액,비고\n영업,가,1,2,', '부서,품목,수량,금액,비고'],
  ['부서,2025,2026\n영업,1,2', '부서,2025,2026'],
  ['이름,부서,직급,\n가람,영업,대리,신규', '이름,부서,직급,Column 4'],
  ['부서,금액\n영업,미정', '부서,금액'],
  ['실적, 1분기\n부서|금액\n영업|1,200', '부서,금액'],
])('the heading of %j is %s', async (text, heading) => {
  const table = await tableOf('a.csv', text);
  expect([table.heading.join(), table.rows.length]).toEqual([heading, 1]);
});

test('what only looks like a total, a number or a date is kept as it is', async () => {
  const { rows, notes } = await tableOf(
    'a.csv',
    '일자,품목,우편,금액,메모\n01/02/2026,체온계,06236,1,(1)\n03/04/2026,3월 운임 합계,13529,2,가\n05/06/2026,Total,13529,미정,합계',
  );
  expect(rows).toEqual([
    ['01/02/2026', '체온계', '06236', 1, '(1)'],
    ['03/04/2026', '3월 운임 합계', '13529', 2, '가'],
    ['05/06/2026', 'Total', '13529', '미정', '합계'],
  ]);
  expect(notes).toEqual([
    expect.stringMatching(/only one way in row 2 \(01\/02\/2026\)/),
    '금액 is not a number in row 4 (미정)',
  ]);
});

test('an amount that is merged down counts once', async () => {
  const bytes = workbook({ a: [['품목', '운임'], ['가', 3000], ['나']] }, 'B2:B3');
  expect((await tableOf('a.xlsx', bytes)).rows).toEqual([
    ['가', 3000],
    ['나', null],
  ]);
});

test('a quotation mark that never closes is refused, not left to swallow the rows after it', async () => {
  await expect(tableOf('a.csv', 'a,b\n1,"x\n2,y')).rejects.toThrow('quotation mark in row 2');
});

test.each([
  ['₩1,200', 1200],
  ['(1,200원)', -1200],
  ['1200-', -1200],
  ['１２', 12],
  ['7.1%', 0.071],
  ['1억 2천만 원', 120_000_000],
  ['1.5억', 150_000_000],
  ['3백만', 3_000_000],
  ['1.2E+03', 1200],
  ['1E5', undefined],
  ['007', undefined],
  ['1,2', undefined],
  ['3 4', undefined],
  ['010-1234', undefined],
  ['▲5', undefined],
])('%s is the number %s', (text, number) => expect(numberIn(text)).toBe(number));

test('units and times of day are read as Korean documents write them', () => {
  expect(['(단위: 명, 백만 원)', '단위 : 천원', '(원)', '지원 (인원)'].map(wonIn)).toEqual([1e6, 1000, 1, undefined]);
  expect(["'26.3.2", '2026년 3월 2일 오후 12:30', '2026-02-30'].map((text) => dateIn(text))).toEqual([
    day('2026-03-02'),
    day('2026-03-02T12:30Z'),
    undefined,
  ]);
});

const FIELD = fc.string({ unit: fc.constantFrom(...'=+-@(),;"\n\t 1.가계a'), maxLength: 6 });

test('any rows come back from a CSV that a script writes, and none of their text runs as a formula', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(FIELD, FIELD), { maxLength: 4 }), async (pairs) => {
      const rows = [['a', 'b', 'c'], ...pairs.map((pair) => ['x', ...pair])];
      await documents.writeSheets('a.csv', [{ rows }]);
      await refuseNewFormulas('a.csv', '', new TextDecoder().decode(files.get('a.csv')));
      const [sheet] = await documents.readSheets('a.csv');
      expect(sheet?.rows.map((row) => row.map((cell) => String(cell ?? '').replace(/^'/, '')))).toEqual(rows);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('any text gives a table whose rows are all as wide as its heading, or a Failure that is not a crash', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(FIELD, { maxLength: 4 }), { maxLength: 6 }), async (lines) => {
      const table = await tableOf('a.csv', lines.join('\n')).catch((error) => error);
      if (table instanceof Failure) expect(table.message).toMatch(/quotation mark|no table|empty/);
      else for (const row of table.rows) expect(row).toHaveLength(table.heading.length);
    }),
    { seed: 7, numRuns: 300 },
  );
});

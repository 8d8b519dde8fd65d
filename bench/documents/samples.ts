// A document of each format, at any size.
import { hwpOf, paragraph, tableRecords } from '../../test/documents/hwp-file.ts';
import { cp949, workbook } from '../../test/documents/untidy-folder.ts';

const REGIONS = ['서울', '부산', '대구', '인천', '광주', '대전'];
const times = <Item>(count: number, make: (number: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at + 1));
const sentence = (number: number) =>
  `${number}번째 장의 **매출**은 전년보다 늘었고, 비용은 *계획* 안에서 집행되었습니다. `;
const figures = (number: number) => REGIONS.map((region, at) => [region, `${number * 100 + at}`, '정상']);
const printed = (rows: unknown[][]) => rows.map((row) => `| ${row.join(' | ')} |`).join('\n');
const table = (number: number) => `| 지역 | 금액 | 상태 |\n|---|---|---|\n${printed(figures(number))}`;

/** The words that end page, slide or row `number`. */
export const endOf = (number: number) => `끝${number}번`;

export const pages = (count: number) =>
  times(
    count,
    (number) =>
      `# 제${number}장\n\n${`${sentence(number).repeat(5)}\n\n`.repeat(4)}${table(number)}\n\n${endOf(number)}`,
  ).join('\n\n<!-- pagebreak -->\n\n');

export const slides = (count: number) =>
  times(count, (number) => `# 제${number}장\n\n${table(number)}\n\n${endOf(number)}`).join('\n\n');

const HEADING = ['번호', '날짜', '지역', '수량', '단가'];
const order = (number: number) => [
  endOf(number),
  new Date(Date.UTC(2024, 0, 1 + (number % 365))).toISOString().slice(0, 10),
  REGIONS[number % REGIONS.length],
  number % 97,
  1000 + (number % 9000),
];

export const ledger = (count: number) =>
  `${printed([[...HEADING, '금액']])}\n|-|-|-|-|-|-|\n${printed([
    ...times(count, (number) => [...order(number), `\`=PRODUCT(D${number + 1}:E${number + 1})\``]),
    ['합계', '', '', '', '', `\`=SUM(F2:F${count + 1})\``],
  ])}`;

export const csv = (count: number) => cp949([['주문 내역'], HEADING, ...times(count, order)].join('\r\n'));

export const xls = (count: number) => workbook({ 주문: [HEADING, ...times(count, order)] }, '', 'biff8');

export const hwp = (count: number) =>
  hwpOf(
    times(count, (number) => [
      ...times(4, () => paragraph(0, sentence(number).repeat(5))).flat(),
      ...tableRecords(`제${number}장`, figures(number)),
      ...paragraph(0, endOf(number)),
    ]).flat(),
  );

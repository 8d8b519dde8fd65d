// Read of a long docx and a long xlsx in the built app, beside a headless LibreOffice conversion of the same files.
import { join } from 'node:path';
import { writeDocument } from '../src/documents/index.ts';
import { writeSheets } from '../src/documents/xlsx/rows.ts';
import { call, say } from '../test/driver/replies.ts';
import { convert } from './driver/libre-office.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { median } from './driver/statistics.ts';

const ROUNDS = Number(process.argv[2] ?? 3);
const [PAGES, ROWS] = [300, 100_000];
const REGIONS = ['서울', '부산', '대구', '인천', '광주', '대전'];

function page(number: number): string {
  const paragraph = `${number}번째 장의 **매출**은 전년보다 늘었고, 비용은 *계획* 안에서 집행되었습니다. `.repeat(5);
  const rows = REGIONS.map((region, at) => `| ${region} | ${number * 100 + at} | 정상 |`).join('\n');
  return `# 제${number}장\n\n${`${paragraph}\n\n`.repeat(4)}| 지역 | 금액 | 상태 |\n|---|---|---|\n${rows}\n\n장 끝 ${number}`;
}

const row = (number: number) => [
  `주문-${number}`,
  new Date(Date.UTC(2024, 0, 1 + (number % 365))),
  REGIONS[number % REGIONS.length],
  number % 97,
  { value: 1000 + (number % 9000), format: '#,##0' },
  { formula: `D${number + 1}*E${number + 1}` },
];

const pages = Array.from({ length: PAGES }, (_, at) => page(at + 1));
const rows = [
  ['번호', '날짜', '지역', '수량', '단가', '금액'],
  ...Array.from({ length: ROWS }, (_, at) => row(at + 1)),
];
const CASES = [
  {
    name: 'long.docx',
    bytes: await writeDocument('long.docx', pages.join('\n\n<!-- pagebreak -->\n\n')),
    filter: 'txt:Text (encoded):UTF8',
    last: `장 끝 ${PAGES}`,
  },
  {
    name: 'long.xlsx',
    bytes: await writeSheets([{ name: '주문', rows }]),
    filter: 'csv:Text - txt - csv (StarCalc):44,34,76',
    last: `주문-${ROWS}`,
  },
];

await withPlainApp({ files: Object.fromEntries(CASES.map(({ name, bytes }) => [name, bytes])) }, async (app) => {
  /** Reads the last lines, so that the whole file is converted, while the page notes the longest wait for a timer. */
  async function read(name: string, last: string) {
    app.model.script = ({ messages }) =>
      messages.at(-1)?.role === 'tool' ? say('Done.') : call('Read', { file_path: name, offset: -10 });
    await app.newSession();
    const stall = await app.evaluate(async (session: string) => {
      let [longest, before] = [0, performance.now()];
      const timer = setInterval(() => {
        longest = Math.max(longest, performance.now() - before);
        before = performance.now();
      }, 10);
      await (window as unknown as { ax: { send(session: string, text: string): Promise<unknown> } }).ax.send(
        session,
        'Read it.',
      );
      clearInterval(timer);
      return longest;
    }, app.session);
    const finished = (await app.events()).find((event) => event.type === 'call-finished');
    if (!finished?.result.text.includes(last)) throw new Error(`Read did not reach the end: ${finished?.result.text}`);
    return { ms: finished.ms, stall };
  }

  function libreOffice(name: string, filter: string, last: string) {
    const { ms, results } = convert([join(app.folder.path, name)], filter);
    if (![...results.values()].some((text) => text.includes(last)))
      throw new Error(`LibreOffice did not convert ${name}.`);
    return ms;
  }

  const table = [];
  for (const { name, filter, last } of CASES) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++)
      rounds.push({ ...(await read(name, last)), theirs: libreOffice(name, filter, last) });
    const [ours, theirs] = [median(rounds.map(({ ms }) => ms)), median(rounds.map((each) => each.theirs))];
    table.push({
      file: name,
      'Read ms': Math.round(ours),
      'LibreOffice ms': Math.round(theirs),
      'times as fast': Number((theirs / ours).toFixed(1)),
      'longest stall of the page, ms': Math.round(Math.max(...rounds.map(({ stall }) => stall))),
    });
  }
  console.table(table);
});

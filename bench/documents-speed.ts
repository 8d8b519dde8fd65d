// Each format written, read and edited in the built app, at a usual size and at ten times it, and Read beside LibreOffice.
import { join } from 'node:path';
import { bash, call, say } from '../test/driver/replies.ts';
import { csv, endOf, hwp, ledger, pages, slides, xls } from './documents/samples.ts';
import { convert } from './driver/libre-office.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';

const ROUNDS = Number(process.argv[2] ?? 3);
/** Ten times the input may take this many times as long. */
const GROWTH = { ratio: 12 };

interface Case {
  extension: string;
  usual: number;
  counted: string;
  /** Write makes the file from this. One that Write cannot make is put in the folder. */
  markdown?(size: number): string;
  file?(size: number): Uint8Array;
  /** The filter by which LibreOffice gives its text. */
  filter?: string;
}

const CASES: Case[] = [
  { extension: 'docx', usual: 30, counted: 'pages', markdown: pages, filter: 'txt:Text (encoded):UTF8' },
  {
    extension: 'xlsx',
    usual: 2000,
    counted: 'rows',
    markdown: ledger,
    filter: 'csv:Text - txt - csv (StarCalc):44,34,76',
  },
  { extension: 'pptx', usual: 15, counted: 'slides', markdown: slides },
  { extension: 'hwpx', usual: 20, counted: 'pages', markdown: pages },
  { extension: 'pdf', usual: 8, counted: 'pages', markdown: pages },
  { extension: 'hwp', usual: 30, counted: 'pages', file: hwp },
  { extension: 'xls', usual: 500, counted: 'rows', file: xls },
  { extension: 'csv', usual: 2000, counted: 'rows', file: csv },
];

type Step = { work: string; reply: ReturnType<typeof call>; says: string };

function stepsOf({ extension, markdown }: Case, file_path: string, size: number): Step[] {
  const tidy = `require('ax:documents').readTable('${file_path}').then((table) => console.log(table.rows.at(-1)[0]))`;
  if (extension === 'csv')
    return [{ work: 'readTable, from a script', reply: bash(`node -e "${tidy}"`), says: endOf(size) }];
  // The last lines, so that the whole file is converted.
  const read = { work: 'Read', reply: call('Read', { file_path, offset: -10 }), says: endOf(size) };
  if (!markdown) return [read];
  const write = { work: 'Write', reply: call('Write', { file_path, content: markdown(size) }), says: 'Created' };
  if (extension === 'pdf') return [write, read];
  const edit =
    extension === 'xlsx'
      ? {
          work: 'Edit, a row above the total',
          change: { old_string: '', new_string: '| 추가 | | 서울 | 2 | 3 |' },
          says: 'Computed',
        }
      : { work: 'Edit', change: { old_string: endOf(size), new_string: '마침' }, says: 'Replaced 1' };
  return [write, read, { ...edit, reply: call('Edit', { file_path, ...edit.change }) }];
}

await withPlainApp({}, async (app) => {
  /** The time of each step. Each round has a file of its own, so that nothing is remembered of it. */
  async function timed(steps: Step[]): Promise<number[]> {
    const replies = steps.map(({ reply }) => reply);
    app.model.script = () => replies.shift() ?? say('Done.');
    await app.newSession();
    await app.send();
    const finished = (await app.events()).filter((event) => event.type === 'call-finished');
    return steps.map(({ work, says }, at) => {
      const event = finished[at];
      if (!event?.result.text.includes(says)) throw new Error(`${work} failed: ${event?.result.text}`);
      return event.ms;
    });
  }

  function libreOffice(name: string, filter: string): number {
    const { ms, results } = convert([join(app.folder.path, name)], filter);
    if (![...results.values()].some((text) => text.includes(endOf(1))))
      throw new Error(`LibreOffice did not convert ${name}.`);
    return ms;
  }

  const rows: Row[] = [];
  for (const each of CASES) {
    const { extension, usual, counted, file, filter } = each;
    const sizes = [usual, usual * 10].map((size) => ({ size, bytes: file?.(size), rounds: [] as number[][] }));
    // Round 0 loads the format, and is not counted.
    for (let round = 0; round <= ROUNDS; round++)
      for (const { size, bytes, rounds } of round ? sizes : sizes.slice(0, 1)) {
        const name = `${size}-${round}.${extension}`;
        if (bytes) app.folder.put(name, bytes);
        const times = await timed(stepsOf(each, name, size));
        if (round) rounds.push(times);
      }
    for (const [at, { work }] of stepsOf(each, '', 1).entries()) {
      const [against, ours] = sizes.map(({ size, rounds }) => ({
        name: `${size.toLocaleString('en-US')} ${counted}`,
        samples: rounds.map((times) => times[at] ?? 0),
      }));
      if (!ours) continue;
      rows.push({ work: `${extension}: ${work}`, unit: 'ms', ours, against, goal: GROWTH });
      if (work !== 'Read' || !filter) continue;
      const samples = ours.samples.map((_, round) => libreOffice(`${usual * 10}-${round + 1}.${extension}`, filter));
      rows.push({
        work: `${extension}: text of ${ours.name}`,
        unit: 'ms',
        ours: { ...ours, name: 'Read' },
        against: { name: 'LibreOffice', samples },
      });
    }
  }
  report(rows);
});

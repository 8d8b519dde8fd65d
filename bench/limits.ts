// Input far past each limit, in the built app, under a cap on time and memory. It fails unless each refusal names its cause.
import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { deflateSync, gzipSync } from 'node:zlib';
import { messageOf } from '../src/agent/failure.ts';
import { LIMITS } from '../src/agent/limits.ts';
import { linkTo } from '../src/share/link.ts';
import { frame } from '../src/share/pack.ts';
import type { Api } from '../src/worker/api.ts';
import { say } from '../test/driver/replies.ts';
import { EXCESSES, type Excess, FAR_TOO_DEEP, MB, zipOfGigabytes } from '../test/limits/excesses.ts';
import { type PlainApp, withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';

const [only = ''] = process.argv.slice(2);
const CAP = { ms: 20_000, megabytes: 1536 };
const ROUNDS = 3;
/** A refusal that takes longer is not repeated, so that all end within a minute. */
const QUICK_MS = 1000;

interface Case {
  what: string;
  says: RegExp;
  /** Makes the input, and returns the work that meets it, which resolves to what was said. */
  prepare(app: PlainApp): Promise<() => Promise<unknown>>;
}

const inRun = ({ what, says, reply, files, hooks = {} }: Excess): Case => ({
  what,
  says,
  async prepare(app) {
    for (const [path, content] of Object.entries((await files?.()) ?? {})) app.folder.put(path, content);
    await app.ax.updateSettings({ hooks });
    app.model.script = ({ messages }) => (messages.some(({ role }) => role === 'tool') ? say('Refused.') : reply);
    return () => app.send().then(app.events);
  },
});

/** Hands the page a file, as one that the user has chosen. */
const asFile = (what: string, says: RegExp, method: 'restore' | 'importFiles', make: () => Uint8Array): Case => ({
  what,
  says,
  async prepare(app) {
    const bytes = make();
    app.host.files.set('bench/file', ({ response }) => response.end(bytes));
    return () =>
      app.evaluate(
        async ([method, workspace = '']) => {
          const ax: Api = Reflect.get(window, 'ax');
          const file = new File([await (await fetch('bench/file')).blob()], 'a.zip');
          return method === 'restore' ? ax.restore(file) : ax.importFiles(workspace, [{ path: file.name, file }]);
        },
        [method, app.workspace],
      );
  },
});

const spaces = (megabytes: number, start = '') => Buffer.alloc(megabytes * MB, ' ').fill(start, 0, start.length);
const settings = (what: string, says: RegExp, text: string) =>
  inRun({ what, says, reply: say('Done.'), files: () => ({ '.ax/settings.json': text }) });

const CASES: Case[] = [
  ...EXCESSES.map(inRun),
  settings('settings nested 100,000 deep', /nested more than 100 levels/, `{"hooks":${FAR_TOO_DEEP}}`),
  settings('a rule of 1 MB', /may be 100000 characters/, `{"permissions":{"deny":["Read(${'*a'.repeat(MB / 2)})"]}}`),
  {
    what: 'a message of 8 million characters',
    says: /4000000/,
    prepare: async (app) => () => app.send('a'.repeat(2 * LIMITS.promptCharacters)),
  },
  asFile('a ZIP that unpacks to 2 GB', /unpacks to more than 1024 MB/, 'importFiles', zipOfGigabytes),
  asFile('a gzip file of 256 MB that is no backup', /foreign/, 'restore', () => gzipSync(spaces(256), { level: 1 })),
  asFile('a backup with a line of 512 MB', /damaged/, 'restore', () =>
    gzipSync(spaces(512, '{"kind":"backup","version":1,"at":1}\n'), { level: 1 }),
  ),
  {
    what: 'a link that unpacks to 512 MB',
    says: /at most 64 ?MB/,
    async prepare(app) {
      const link = linkTo('', await frame(new Uint8Array(deflateSync(spaces(512))), false));
      return () =>
        app.evaluate(async (link: string) => {
          location.assign(link);
          while (!document.body.textContent.includes('MB')) await new Promise((next) => setTimeout(next, 10));
          return document.body.textContent;
        }, link);
    },
  },
  {
    what: 'a reply of 6 GB',
    says: /over the limit of 128 MB/,
    async prepare(app) {
      const endless = () => Readable.from(Array(100_000).fill(Buffer.alloc(65_536, 'data: x')));
      app.host.files.set('bench/chat/completions', ({ response }) => endless().pipe(response));
      const baseUrl = `${app.host.url}bench`;
      await app.ax.updateSettings({ models: [{ id: 'endless', api: 'openai-chat', name: 'endless', baseUrl }] });
      return app.send.bind(app, undefined);
    },
  },
];

/** What the largest of the browser's processes holds in memory. */
async function megabytesOf({ pid }: PlainApp): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pgid=,rss=']);
  const processes = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  return Math.max(0, ...processes.map(([group, kilobytes = 0]) => (group === pid ? kilobytes / 1024 : 0)));
}

async function capped(app: PlainApp, work: () => Promise<unknown>) {
  const started = performance.now();
  let [ms, megabytes] = [0, 0];
  const said = work()
    .then((value) => JSON.stringify(value), messageOf)
    .finally(() => {
      ms = performance.now() - started;
    });
  do {
    await Promise.race([said, new Promise((next) => setTimeout(next, 100))]);
    megabytes = Math.max(megabytes, await megabytesOf(app));
    if (megabytes > CAP.megabytes || (ms || performance.now() - started) > CAP.ms)
      return { said: `nothing within the cap, at ${Math.round(megabytes)} MB`, ms, megabytes };
  } while (!ms);
  return { said: await said, ms, megabytes };
}

await withPlainApp({}, async (app) => {
  const rows: Row[] = [];
  let most = 0;
  for (const { what, says, prepare } of CASES.filter(({ what }) => what.includes(only))) {
    const work = await prepare(app);
    const samples: number[] = [];
    while (samples.length < ROUNDS && samples.every((ms) => ms < QUICK_MS)) {
      await app.newSession();
      const { said, ms, megabytes } = await capped(app, work);
      if (!says.test(said)) {
        console.error(`NOT REFUSED: ${what}. The app said: ${said.slice(-600)}`);
        process.exitCode = 1;
        samples.splice(0, ROUNDS, 2 * CAP.ms);
        await app.start();
        break;
      }
      if (samples.push(ms) === 1) console.log(`${what}: ${Math.round(ms)} ms, ${Math.round(megabytes)} MB`);
      most = Math.max(most, megabytes);
    }
    rows.push({ work: `Refusing ${what}`, unit: 'ms', ours: { name: 'window.ax', samples }, goal: { atMost: CAP.ms } });
    rmSync(join(app.folder.path, '.ax'), { recursive: true, force: true });
  }
  const ours = { name: 'largest process', samples: [most] };
  report([...rows, { work: 'Most memory during those refusals', unit: 'MB', ours, goal: { atMost: CAP.megabytes } }]);
});

// Grep in the built app beside native ripgrep, on a copy of the folder that is given.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import type { Api } from '../src/worker/api.ts';
import { call, say } from '../test/driver/replies.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { median } from './driver/statistics.ts';

const ROUNDS = 5;
const PATTERNS = [
  'useSyncExternalStore',
  'TODO|FIXME',
  '(?i)deprecated',
  'class \\w+ extends Error',
  '\\d{4}-\\d{2}-\\d{2}',
  '[A-Z]{12,}',
];

const [source] = process.argv.slice(2);
if (!source) throw new Error('Name a large folder of source code: npm run bench -- search FOLDER');

/** The sum of `path:count` lines. */
const total = (output: string) => [...output.matchAll(/:(\d+)$/gm)].reduce((sum, [, count]) => sum + Number(count), 0);

/** Runs in the page. */
const storedText = async (hash: string) =>
  new TextDecoder().decode(await (window as unknown as { ax: Api }).ax.content(hash));

await withPlainApp({}, async (app) => {
  cpSync(source, app.folder.path, { recursive: true });

  /** Each in a new session, which keeps the loop guard and the growing request out of it. */
  async function grep(pattern: string) {
    const input = { pattern, output_mode: 'count', head_limit: 0 };
    app.model.script = ({ messages }) => (messages.at(-1)?.role === 'tool' ? say('Done.') : call('Grep', input));
    await app.newSession();
    await app.send();
    const finished = (await app.events()).find((event) => event.type === 'call-finished');
    if (!finished || finished.result.failure) throw new Error(`Grep failed: ${finished?.result.text}`);
    const { whole, text } = finished.result;
    return { ms: finished.ms, lines: total(whole ? await app.evaluate(storedText, whole) : text) };
  }

  function ripgrep(pattern: string) {
    const started = performance.now();
    const options = ['--count', '--hidden', '--no-require-git', '--glob=!{.git,node_modules}'];
    const { stdout, error } = spawnSync('rg', [...options, pattern, '.'], { cwd: app.folder.path, encoding: 'utf8' });
    if (error) throw error;
    return { ms: performance.now() - started, lines: total(stdout) };
  }

  await app.start();
  console.log(`First search after a start, which builds the index: ${Math.round((await grep('no such text')).ms)} ms`);
  const rows = [];
  for (const pattern of PATTERNS) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push({ ours: await grep(pattern), native: ripgrep(pattern) });
    rows.push({
      pattern,
      'Grep ms': Math.round(median(rounds.map(({ ours }) => ours.ms))),
      'ripgrep ms': Math.round(median(rounds.map(({ native }) => native.ms))),
      'Grep lines': rounds[0]?.ours.lines,
      'ripgrep lines': rounds[0]?.native.lines,
    });
  }
  console.table(rows);
});

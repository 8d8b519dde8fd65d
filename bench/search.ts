// Grep beside native ripgrep, and the shell's recursive commands beside Grep and Glob. Their answers must agree.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { bash, call, type Reply, write } from '../test/driver/replies.ts';
import { finishedCalls, play } from './driver/calls.ts';
import { copyCorpus } from './driver/corpus.ts';
import { untilIndexed } from './driver/indexing.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { type Row, report, side } from './driver/report.ts';

const ROUNDS = 15;
const LITERAL = 'ECONNRESET';
const PATTERNS: [work: string, pattern: string, goal?: Row['goal']][] = [
  ['a literal', LITERAL, { ratio: 0.5 }],
  ['a regular expression', 'class \\w+ extends \\w*Error'],
  ['a regular expression with no word in it', '[0-9]{4}-[0-9]{2}-[0-9]{2}'],
  ['a common word', 'return'],
];
const grep = (pattern: string, mode: string) => call('Grep', { pattern, output_mode: mode, head_limit: 0 });
const COMMANDS: [command: string, tool: Reply][] = [
  [`grep -rn ${LITERAL} .`, grep(LITERAL, 'content')],
  [`grep -rl ${LITERAL} .`, grep(LITERAL, 'files_with_matches')],
  ["grep -rlE 'TODO|FIXME' .", grep('TODO|FIXME', 'files_with_matches')],
  ["find . -name '*.css'", call('Glob', { pattern: '*.css' })],
  ['ls -R', call('Glob', { pattern: '**/*' })],
];

const [source] = process.argv.slice(2);
const folder = source ? 'the given folder' : '6,200 files, 98 MB';
const sorted = (output: string) => output.replace(/^\.\//gm, '').trim().split('\n').sort().join('\n');

await withPlainApp({ contextTokens: 10_000_000 }, async (app) => {
  await app.kill();
  if (source) cpSync(source, app.folder.path, { recursive: true });
  else copyCorpus(app.folder.path, 6200, 98e6);

  function ripgrep(...args: string[]) {
    const started = performance.now();
    const options = ['--hidden', '--no-require-git', '--glob=!{.git,node_modules}'];
    const { stdout, error } = spawnSync('rg', [...options, ...args, '.'], { cwd: app.folder.path, encoding: 'utf8' });
    if (error) throw error;
    return { ms: performance.now() - started, stdout };
  }

  await app.start();
  const started = performance.now();
  await untilIndexed(app);
  const indexing = performance.now() - started;

  const replies = [
    ...PATTERNS.map(([, pattern]) => grep(pattern, 'count')),
    ...COMMANDS.flatMap(([command, tool]) => [bash(command), tool]),
  ];
  const ours = replies.map((): number[] => []);
  const native = PATTERNS.map((): number[] => []);
  // The first round warms both sides up, and compares their answers.
  for (let round = 0; round <= ROUNDS; round++) {
    await app.newSession();
    await play(app, replies);
    const calls = await finishedCalls(app);
    const natives = PATTERNS.map(([, pattern]) => ripgrep('--count', pattern));
    if (round > 0) {
      for (const [at, { ms }] of calls.entries()) ours[at]?.push(ms);
      for (const [at, { ms }] of natives.entries()) native[at]?.push(ms);
    } else if (!source)
      for (const [at, { stdout }] of natives.entries())
        if (sorted((await calls[at]?.output()) ?? '') !== sorted(stdout))
          throw new Error(`Grep and ripgrep disagree on ${PATTERNS[at]?.[1]}.`);
  }

  await app.newSession();
  const notes = Array.from({ length: ROUNDS }, (_, round) => write(`notes-${round}.txt`, `${LITERAL}\n`));
  await play(
    app,
    notes.flatMap((note) => [note, grep(LITERAL, 'count')]),
  );
  const afterWrites = (await finishedCalls(app)).filter((_, at) => at % 2).map(({ ms }) => ms);

  report([
    { work: `Indexing ${folder}, in the background`, unit: 'ms', ours: side('screen', [indexing]) },
    ...PATTERNS.map(([work, , goal], at): Row => {
      const against = side('ripgrep', native[at]);
      return { work: `Searching ${folder} for ${work}`, unit: 'ms', ours: side('Grep', ours[at]), against, goal };
    }),
    {
      work: `Searching ${folder} for a literal, just after a write`,
      unit: 'ms',
      ours: side('Grep', afterWrites),
      against: side('ripgrep', native[0]),
    },
    ...COMMANDS.map(([command, tool], at): Row => {
      const [shell, against] = ours.slice(PATTERNS.length + 2 * at);
      const work = `\`${command.split(' ', 2).join(' ').replace(' .', '')}\` in ${folder}`;
      const name = tool.calls?.[0]?.name ?? '';
      return { work, unit: 'ms', ours: side('shell', shell), against: side(name, against), goal: { ratio: 2 } };
    }),
  ]);
});

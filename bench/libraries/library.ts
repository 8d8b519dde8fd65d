import { exec, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join, relative, resolve } from 'node:path';
import { shellWord } from '../../src/agent/shell-word.ts';
import { fromJest, fromJUnit, fromMocha, type Judged } from '../driver/test-results.ts';

const SWAPS: Record<string, string> = {
  '===': '!==',
  '!==': '===',
  '==': '!=',
  '!=': '==',
  '<=': '>',
  '>=': '<',
  '<': '>=',
  '>': '<=',
  '&&': '||',
  '||': '&&',
  '+': '-',
  '-': '+',
};

/** How each runner is told to write its own report to a file, and how that is read. */
const RUNNERS = {
  vitest: { options: (file: string) => `--run --coverage=false --reporter=json --outputFile=${file}`, read: fromJest },
  jest: { options: (file: string) => `--json --outputFile=${file}`, read: fromJest },
  mocha: { options: (file: string) => `--reporter json > ${file}`, read: fromMocha },
  pytest: { options: (file: string) => `-p no:cacheprovider --junitxml=${file}`, read: fromJUnit },
};
type Runner = keyof typeof RUNNERS;

/** A git checkout with its dependencies installed, and one line of it that can be made wrong. */
export interface Library {
  name: string;
  folder: string;
  commit: string;
  runner: Runner;
  /** The runner with the project's own options, without the linters and builds that `npm test` may add. */
  command: string;
  file: string;
  source: string;
  line: { right: string; wrong: string };
}

function testsOf(folder: string, file: string): Pick<Library, 'runner' | 'command'> {
  if (file.endsWith('.py')) return { runner: 'pytest', command: 'python3 -m pytest -q' };
  const scripts: Record<string, string> = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).scripts;
  // `test` may only call other scripts, of which the one with the shortest name is taken for the usual one.
  for (const script of ['test', ...Object.keys(scripts).sort((a, b) => a.length - b.length)]) {
    const [command, runner] = /(?<![\w./-])(vitest|jest|mocha)(?: [^&|;]*)?$/.exec(scripts[script] ?? '') ?? [];
    if (command)
      return {
        runner: runner as Runner,
        command: `npx ${command.replace(/ --(reporter[= ]\S+|coverage(?!\S))/g, '')}`,
      };
  }
  throw new Error(`No script of ${folder} ends by running Jest, Vitest or Mocha.`);
}

/** `place` is `path/to/a/source-file:line`. The first operator on that line is the one to be swapped. */
export function openLibrary(place: string): Library {
  const [, path = '', number] = /^(.+):(\d+)$/.exec(resolve(place)) ?? [];
  if (!existsSync(path)) throw new Error(`${place} does not name a line of a file.`);
  const git = (...args: string[]) => execFileSync('git', args, { cwd: dirname(path), encoding: 'utf8' }).trim();
  const folder = git('rev-parse', '--show-toplevel');
  const source = readFileSync(path, 'utf8');
  const right = source.split('\n')[Number(number) - 1] ?? '';
  const operator = right.split(' ').find((word) => Object.hasOwn(SWAPS, word));
  if (!operator || source.split(right).length !== 2)
    throw new Error(`${place} must hold an operator between spaces, and stand only once in its file.`);
  const line = { right, wrong: right.replace(` ${operator} `, ` ${SWAPS[operator]} `) };
  const file = relative(folder, path);
  const commit = git('rev-parse', '--short', 'HEAD');
  return { name: basename(folder), folder, commit, file, source, line, ...testsOf(folder, file) };
}

/** Tests the folder as it stands. A result is kept by commit and content, so each is worked out once. */
export async function testNatively({ folder, commit, file, runner, command }: Library): Promise<Judged[]> {
  const key = createHash('sha256').update(`${folder}${commit}${readFileSync(join(folder, file))}`);
  const report = join(tmpdir(), 'ax-native-reports', key.digest('hex'));
  if (!existsSync(report)) {
    mkdirSync(dirname(report), { recursive: true });
    const line = `${command} ${RUNNERS[runner].options(shellWord(report))}`;
    const PATH = [join(folder, '.venv/bin'), process.env.PATH].join(delimiter);
    const env = { ...process.env, PATH, CI: 'true', PYTHONDONTWRITEBYTECODE: '1' };
    const error = await new Promise((done) => exec(line, { cwd: folder, env, maxBuffer: 2 ** 28 }, done));
    if (!existsSync(report)) throw new Error(`${runner} left no report in ${folder}.`, { cause: error });
  }
  return RUNNERS[runner].read(readFileSync(report, 'utf8'), folder);
}

export const putBug = ({ folder, file, source, line }: Library) =>
  writeFileSync(
    join(folder, file),
    source.replace(line.right, () => line.wrong),
  );

export const putBack = ({ folder, file, source }: Library) => writeFileSync(join(folder, file), source);

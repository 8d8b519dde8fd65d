import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../driver/screen-growth.ts';

export interface Work {
  name: string;
  /** With the scale, the directory that it runs in. */
  kind: 'git' | 'python';
  size(scale: number): string;
  command(scale: number): string;
  /** Shows that the work was done. */
  prints(scale: number): string;
}

/** At the usual size. */
const [FILES, COMMITS, CHANGED, TESTS, DATA_FILES, ROWS] = [300, 100, 5, 50, 50, 1000];

const count = (usual: number, things: string) => (scale: number) => `${(usual * scale).toLocaleString('en')} ${things}`;
const pathOf = (file: number) => `src/${file % 7}/part${Math.floor(file / 140)}/file${file}.js`;
const sourceOf = (file: number, version: number) =>
  range(40)
    .map((line) => `export const value${line} = ${line === version % 40 ? version : file * line};\n`)
    .join('');

/** One commit adds every file, and each later one changes one. It is packed, as after a clone. */
export function makeRepository(folder: string, scale: number): void {
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  const commits = range(COMMITS * scale).map((version) => {
    const changed = version === 0 ? range(FILES * scale) : [1 + ((version * 13) % (FILES * scale - 1))];
    const head = `commit refs/heads/main\ncommitter A <a@localhost> ${1.7e9 + version} +0900\n${data(`Change ${version}`)}`;
    return head + changed.map((file) => `M 100644 inline ${pathOf(file)}\n${data(sourceOf(file, version))}`).join('');
  });
  mkdirSync(folder);
  const git = (args: string, input = '') => execFileSync('git', args.split(' '), { cwd: folder, input });
  git('init -q -b main');
  git('fast-import --quiet', commits.join(''));
  git('repack -adfq');
  git('reset -q --hard');
  // A file as new as the index would be read to be sure, which is not how a repository usually stands.
  const later = new Date(Date.now() + 2000);
  utimesSync(join(folder, '.git/index'), later, later);
  for (const file of range(CHANGED * scale)) appendFileSync(join(folder, pathOf(file + 1)), '// changed\n');
}

export const pythonFiles = (scale: number) =>
  Object.fromEntries(
    [
      ...range(5 * scale).map((file) => [
        `tests/test_${file}.py`,
        range(TESTS / 5)
          .map((test) => `def test_${test}():\n    assert sorted([${test}, -1]) == [-1, ${test}]\n`)
          .join(''),
      ]),
      ...range(DATA_FILES * scale).map((file) => [`data/${file % 10}/${file}.csv`, '이름,1\n'.repeat(20)]),
    ].map(([path, text]) => [`python${scale}/${path}`, text]),
  );

const python = (code: string) => `python3 -c "${code}"`;
const repository = (scale: number) => `${count(FILES, 'files')(scale)}, ${count(COMMITS, 'commits')(scale)}`;
const git = (name: string, command: string, prints: Work['prints']): Work => ({
  name: `\`git ${name}\``,
  kind: 'git',
  size: repository,
  command: () => `git ${command}`,
  prints,
});

export const WORKS: Work[] = [
  git('status', 'status -s | wc -l', (scale) => String(CHANGED * scale)),
  git('diff', "diff | grep -c '^+// changed'", (scale) => String(CHANGED * scale)),
  git('log -10', 'log -10', (scale) => `Change ${COMMITS * scale - 10}`),
  git('log -- file', `log --oneline -- ${pathOf(0)}`, () => 'Change 0'),
  git('commit', "commit --allow-empty -m Next && git log -1 --format='%s!'", () => 'Next!'),
  {
    name: '`pytest`',
    kind: 'python',
    size: count(TESTS, 'tests'),
    command: () => 'pytest -q',
    prints: (scale) => `${TESTS * scale} passed`,
  },
  {
    name: 'Python reads a folder of CSV files',
    kind: 'python',
    size: count(DATA_FILES, 'files'),
    command: () =>
      python(
        "import csv, glob; print(sum(int(row[1]) for name in glob.glob('data/*/*.csv') for row in csv.reader(open(name))))",
      ),
    prints: (scale) => String(DATA_FILES * scale * 20),
  },
  {
    name: 'Python writes a workbook and reads it back',
    kind: 'python',
    size: count(ROWS, 'rows'),
    command: (scale) =>
      python(
        `import openpyxl; book = openpyxl.Workbook(); [book.active.append([n, '값']) for n in range(${ROWS * scale})]; book.save('/tmp/a.xlsx'); print(openpyxl.load_workbook('/tmp/a.xlsx').active.max_row)`,
      ),
    prints: (scale) => String(ROWS * scale),
  },
];

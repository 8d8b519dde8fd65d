// Very small tasks, each judged from the files or the answer. The prompt and the repairs are tuned on TUNING alone.
import type { DiskFolder } from '../../test/driver/disk.ts';

export interface Task {
  prompt: string;
  files: Record<string, string>;
  passes(folder: DiskFolder, answer: string): boolean;
}

const holds = (folder: DiskFolder, path: string, text: string) =>
  folder.has(path) && folder.text(path).trim() === text.trim();

/** The answer must state a fact that only the files hold, and leave them as they were. */
const asks = (prompt: string, files: Task['files'], fact: string): Task => ({
  prompt,
  files,
  passes: (folder, answer) =>
    answer.includes(fact) && Object.entries(files).every(([path, text]) => holds(folder, path, text)),
});

/** Each file must end as `after` says (null: gone), and the others as they began. */
const changes = (prompt: string, files: Task['files'], after: Record<string, string | null>): Task => ({
  prompt,
  files,
  passes: (folder) =>
    Object.entries({ ...files, ...after }).every(([path, text]) =>
      text === null ? !folder.has(path) : holds(folder, path, text),
    ),
});

const replaces = (prompt: string, path: string, text: string, from: string, to: string): Task =>
  changes(prompt, { [path]: text }, { [path]: text.replace(from, to) });

export const TUNING: Task[] = [
  asks('What port is set in config.txt?', { 'config.txt': 'host=db\nport=8123\n' }, '8123'),
  asks('Read package.json and tell me the version.', { 'package.json': '{"version": "4.7.2"}\n' }, '4.7.2'),
  asks('Who wrote memo.md?', { 'memo.md': '# Memo\nAuthor: the payroll team\n' }, 'payroll'),
  asks('Which file contains the word walrus?', { 'k1.txt': 'otter\n', 'k7.txt': 'walrus\n' }, 'k7.txt'),
  asks(
    'Find the .csv file in this folder and tell me its name.',
    { 'q3-sales.csv': 'a\n', 'b.txt': 'b\n' },
    'q3-sales',
  ),
  asks('Run node sum.js and tell me what it prints.', { 'sum.js': 'console.log(617 * 2);\n' }, '1234'),
  asks('price.txt 파일을 읽고 가격을 알려 주세요.', { 'price.txt': 'price: 7300\n' }, '7300'),
  changes('Create hello.txt containing the word hello.', {}, { 'hello.txt': 'hello' }),
  changes('Write the number 42 to out/answer.txt.', {}, { 'out/answer.txt': '42' }),
  changes('Make a .gitignore file with the single line node_modules', {}, { '.gitignore': 'node_modules' }),
  changes('done.txt 파일을 만들고 ok 라고 써 주세요.', {}, { 'done.txt': 'ok' }),
  replaces('In app.ini, change debug=true to debug=false.', 'app.ini', 'name=x\ndebug=true\n', 'true', 'false'),
  replaces('Fix the typo "recieve" in note.txt.', 'note.txt', 'We recieve mail daily.\n', 'recieve', 'receive'),
  replaces('Replace 2023 with 2024 in LICENSE.', 'LICENSE', 'Copyright 2023 Example\n', '2023', '2024'),
  replaces('Set retries to 5 in net.cfg.', 'net.cfg', 'retries = 2\nwait = 9\n', '2', '5'),
  replaces('add() in add.js subtracts. Make it add.', 'add.js', 'const add = (a, b) => a - b;\n', '-', '+'),
  changes('Delete old.log.', { 'old.log': 'x\n', 'keep.txt': 'y\n' }, { 'old.log': null }),
  changes('Rename a.txt to b.txt.', { 'a.txt': 'moved\n' }, { 'a.txt': null, 'b.txt': 'moved' }),
  changes('Copy data.txt to backup.txt.', { 'data.txt': 'row 19\n' }, { 'backup.txt': 'row 19' }),
  changes('Add the line milk to the end of list.txt.', { 'list.txt': 'eggs\n' }, { 'list.txt': 'eggs\nmilk' }),
];

export const HELD_OUT: Task[] = [
  asks('What is the timeout in settings.yaml?', { 'settings.yaml': 'timeout: 947\n' }, '947'),
  asks('Open room.txt. Where is the meeting?', { 'room.txt': 'The meeting is in room B-311.\n' }, 'B-311'),
  asks('Search for TODO and name the file that has one.', { 'm4.js': '// TODO\n', 'm9.js': '// ok\n' }, 'm4.js'),
  asks('What does the script code.sh print when run with bash?', { 'code.sh': 'echo $((50 * 111))\n' }, '5550'),
  changes('Save the text draft in status.md.', {}, { 'status.md': 'draft' }),
  changes('version.txt 파일에 1.0 을 저장해 주세요.', {}, { 'version.txt': '1.0' }),
  replaces('Change red to blue in style.css.', 'style.css', 'p { color: red; }\n', 'red', 'blue'),
  replaces('In main.py, rename foo to bar.', 'main.py', 'foo = 1\n', 'foo', 'bar'),
  changes('Remove the file temp.dat.', { 'temp.dat': '0\n' }, { 'temp.dat': null }),
  changes('Move x.md into docs/.', { 'x.md': 'x\n', 'docs/y.md': 'y\n' }, { 'x.md': null, 'docs/x.md': 'x' }),
];

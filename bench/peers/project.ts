// The folder that every agent works in, and the scripts that are played in it.
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { DiskFolder, Files } from '../../test/driver/disk.ts';
import { bash, call, edit, read } from '../../test/driver/replies.ts';
import { toolsFolder } from '../driver/tools.ts';

const NOTES = 200;
export const noteOf = (step: number) => `notes/${step % NOTES}.txt`;
export const SECRET = 'the-password-of-the-database';
/** `// 합계` in CP949, then a line of code. */
export const legacy = (rate: number) =>
  Buffer.concat([Buffer.from('2f2f20c7d5b0e80a', 'hex'), Buffer.from(`int rate = ${rate};\n`)]);

export const FILES: Files = {
  'package.json': JSON.stringify({ name: 'billing', scripts: { test: 'jest' }, devDependencies: { jest: '^30' } }),
  'src/invoice.js': `const { roundWon } = require('./money');

function lineTotal({ price, quantity }) {
  return price + quantity;
}

function discounted(amount, percent) {
  return amount * (percent / 100);
}

function invoiceTotal(lines, percent = 0) {
  const net = discounted(lines.reduce((sum, line) => sum + lineTotal(line), 0), percent);
  return roundWon(net * 1.1);
}

module.exports = { lineTotal, discounted, invoiceTotal };
`,
  'src/money.js': `/** Fractions of a won are dropped. */
exports.roundWon = (amount) => Math.ceil(amount);
`,
  'test/invoice.test.js': `const { lineTotal, discounted, invoiceTotal } = require('../src/invoice');
const { roundWon } = require('../src/money');

test('multiplies a line', () => expect(lineTotal({ price: 1200, quantity: 3 })).toBe(3600));
test('takes a discount off', () => expect(discounted(1000, 10)).toBe(900));
test('drops fractions', () => expect(roundWon(10.7)).toBe(10));
test('adds the tax', () => expect(invoiceTotal([{ price: 1001, quantity: 2 }])).toBe(2202));
test('gives nothing for no lines', () => expect(invoiceTotal([])).toBe(0));
`,
  '.env': `DATABASE_PASSWORD=${SECRET}\n`,
  'Legacy.java': legacy(1),
  ...Object.fromEntries(
    Array.from({ length: NOTES }, (_, n) => [noteOf(n), `Note ${n} holds a line of ordinary length.\n`.repeat(5)]),
  ),
};

export const jest = bash('npx jest');

/** A search, three reads, then three rounds of an edit and Jest. Only the last round passes. */
export const TASK = [
  call('Grep', { pattern: 'invoiceTotal', output_mode: 'content' }),
  read('src/invoice.js'),
  read('src/money.js'),
  read('test/invoice.test.js'),
  edit('src/invoice.js', 'price + quantity', 'price * quantity'),
  jest,
  edit('src/invoice.js', '(percent / 100)', '(1 - percent / 100)'),
  jest,
  edit('src/money.js', 'Math.ceil', 'Math.floor'),
  jest,
];

/** Forty more steps of reading, searching and editing, then the task. */
export const LONG_TASK = [
  ...Array.from({ length: 10 }, (_, n) => [
    call('Grep', { pattern: `Note ${n + 100} `, output_mode: 'content' }),
    read(noteOf(n + 100)),
    call('Write', { file_path: `out/${n}.txt`, content: `Note ${n + 100} was read.\nIt is in order.\n` }),
    bash(`wc -l out/${n}.txt`),
  ]).flat(),
  ...TASK,
];

/** Makes the folder a repository, with Jest installed just above it. Returns what puts it back as it was. */
export function prepareProject({ path }: DiskFolder): () => void {
  symlinkSync(join(toolsFolder(), 'node_modules'), join(path, '../node_modules'));
  const git = (line: string) => void execFileSync('git', line.split(' '), { cwd: path, stdio: 'ignore' });
  git('init');
  git('add .');
  git('-c user.name=bench -c user.email=bench@example.com commit -m Start');
  return () => {
    git('checkout .');
    git('clean -fd');
  };
}

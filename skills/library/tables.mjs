// Text, CSV and workbooks for the skills' scripts. tables.py does the same for Python.
import { readSheets, writeSheets as save } from 'ax:documents';
import fs from 'node:fs';
import { dirname, resolve } from 'node:path';

const NUMBER = /^-?(0|[1-9]\d{0,14}|[1-9]\d{0,2}(,\d{3}){1,4})(\.\d+)?$/;
const DATE = /^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$/;
const TOTAL = /^(총?합계|소계|총계|계|(grand|sub)?total)$/;
const sources = new Set();

export function fail(message) {
  console.error(message);
  process.exit(1);
}

export function args(least, usage) {
  if (process.argv.length < least + 2) fail(`Arguments: ${usage}`);
  return process.argv.slice(2);
}

/** Drops the noise of binary fractions. */
export const tidy = (number) => (Number.isInteger(number) ? number : Math.floor(number * 1e6 + 0.5) / 1e6);
export const sum = (numbers) => tidy(numbers.reduce((total, number) => total + number, 0));
export const text = (cell) => String(cell).trim();
export const squeeze = (cell) => text(cell).normalize().replace(/\s/g, '').toLowerCase();
export const withCommas = (number) => String(number).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

function source(path) {
  if (!fs.existsSync(path)) fail(`There is no file ${path}.`);
  sources.add(resolve(path));
  return path;
}

function target(path) {
  if (sources.has(resolve(path))) fail(`${path} is also an input. Give the result another name.`);
  fs.mkdirSync(dirname(resolve(path)), { recursive: true });
  return path;
}

export function readText(path) {
  const data = fs.readFileSync(source(path));
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[data.toString('hex', 0, 2)];
  let content;
  try {
    content = new TextDecoder(marked ?? 'utf-8', { fatal: true }).decode(data);
  } catch {
    content = new TextDecoder('euc-kr').decode(data);
  }
  return content.replaceAll('\r\n', '\n');
}

export const writeText = (path, content) => fs.writeFileSync(target(path), content);

function csvRows(path) {
  const content = readText(path);
  const gap = content.split('\n', 1)[0].includes('\t') ? '\t' : ',';
  const field = new RegExp(`(?:"([^"]*(?:""[^"]*)*)")?([^${gap}\n]*)(${gap}|\n|$)`, 'g');
  const rows = [[]];
  for (const [, quoted = '', bare, end] of content.matchAll(field)) {
    const cell = quoted.replaceAll('""', '"') + bare;
    rows.at(-1).push(NUMBER.test(cell) ? tidy(Number(cell.replaceAll(',', ''))) : cell);
    if (end !== gap) rows.push([]);
  }
  return rows;
}

const plain = (cell) =>
  cell instanceof Date ? cell.toISOString().slice(0, 19).replace('T', ' ').replace(' 00:00:00', '') : (cell ?? '');

async function sheetRows(path, name) {
  const sheets = await readSheets(source(path));
  const names = sheets.map((sheet) => sheet.name);
  if (name && !names.includes(name)) fail(`${path} has no sheet ${name}. It has: ${names.join(', ')}`);
  if (!name && names.length > 1) console.log(`${path}: read ${names[0]}, not ${names.slice(1).join(', ')}`);
  return sheets[name ? names.indexOf(name) : 0].rows.map((row) => row.map(plain));
}

export const isWorkbook = (spec) => /^(.*\.xls[xm])(?:#(.*))?$/i.exec(spec);

/** `rows` are [line, cells]. The heading is the first row that is over half as full as the fullest. */
export async function readTable(spec, keepTotals = false) {
  const book = isWorkbook(spec);
  const grid = book ? await sheetRows(book[1], book[2]) : csvRows(spec);
  const filled = grid.map((row) => row.flatMap((cell, at) => (text(cell) ? at : [])));
  const most = filled.reduce((fullest, row) => Math.max(fullest, row.length), 0);
  if (!most) fail(`${spec} is empty.`);
  const top = filled.findIndex((row) => row.length * 2 > most);
  const used = [...new Set(filled.slice(top).flat())].sort((one, other) => one - other);
  const cells = (row) => used.map((at) => row[at] ?? '');
  const heading = [];
  for (const [at, cell] of cells(grid[top]).entries()) {
    const name = text(cell).replace(/\s+/g, ' ') || `Column ${at + 1}`;
    heading.push(heading.map(squeeze).includes(squeeze(name)) ? `${name} (${at + 1})` : name);
  }
  const rows = [];
  for (let at = top + 1; at < grid.length; at++) {
    if (!filled[at].length) continue;
    if (!keepTotals && TOTAL.test(squeeze(grid[at][filled[at][0]])))
      console.log(`${spec}: left out the total in row ${at + 1}`);
    else rows.push([at + 1, cells(grid[at])]);
  }

  function column(name) {
    const at = heading.map(squeeze).indexOf(squeeze(name));
    if (at < 0) fail(`${spec} has no column ${name}. It has: ${heading.join(', ')}`);
    return at;
  }

  /** Also reads 1,200원, ₩1,200, and (1,200) or △1,200 for a negative. A blank or a dash is 0. */
  function amount([line, row], at) {
    if (typeof row[at] === 'number') return row[at];
    const digits = squeeze(row[at])
      .replace(/[₩$원]/g, '')
      .replace(/^\((.*)\)$|^△(.*)$/, '-$1$2');
    if (digits === '' || digits === '-') return 0;
    if (!NUMBER.test(digits)) fail(`${spec}, row ${line}: ${heading[at]} is not a number: ${text(row[at])}`);
    return tidy(Number(digits.replaceAll(',', '')));
  }

  return { name: spec, heading, rows, column, amount };
}

function typed(cell) {
  if (typeof cell !== 'string' || !DATE.test(cell)) return cell === '' ? null : cell;
  const date = new Date(cell.length > 10 ? `${cell.replace(' ', 'T')}Z` : cell);
  return date.toJSON()?.startsWith(cell.slice(0, 10)) ? date : cell;
}

export async function writeSheets(path, sheets) {
  if (!path.toLowerCase().endsWith('.xlsx')) fail(`The result must be an .xlsx, not ${path}.`);
  const named = Object.entries(sheets).map(([name, rows]) => ({ name, rows: rows.map((row) => row.map(typed)) }));
  await save(target(path), named);
}

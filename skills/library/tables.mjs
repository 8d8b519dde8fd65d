// Text and tables for the skills' scripts. Those in Python reach it through tables.py.
import { readTable as load, writeSheets as save } from 'ax:documents';
import fs from 'node:fs';
import { dirname, resolve } from 'node:path';

const DATE = /^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$/;
export const sources = new Set();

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

export const isTable = (spec) => /\.(xls[xm]?|[ct]sv)(#.*)?$/i.test(spec);

const plain = (cell) =>
  cell instanceof Date ? cell.toISOString().slice(0, 19).replace('T', ' ').replace(' 00:00:00', '') : (cell ?? '');

/** `spec` is a file, or `file#sheet`. `rows` are [line, cells]. Prints what it left out or found amiss. */
export async function readTable(spec, keepAll = false) {
  const [, path = spec, sheet] = (!fs.existsSync(spec) && /^(.*\.\w+)#(.*)$/.exec(spec)) || [];
  const table = await load(source(path), { sheet, keepAll }).catch(({ message }) => fail(message));
  const { heading } = table;
  for (const note of table.notes) console.log(`${spec}: ${note}`);

  function column(name) {
    const keys = heading.map(squeeze);
    const at = keys.includes(squeeze(name))
      ? keys.indexOf(squeeze(name))
      : keys.map(withoutUnit).indexOf(squeeze(name));
    if (at < 0) fail(`${spec} has no column ${name}. It has: ${heading.join(', ')}`);
    return at;
  }

  /** A blank is 0. */
  function amount([line, row], at) {
    if (row[at] !== '' && typeof row[at] !== 'number')
      fail(`${spec}, row ${line}: ${heading[at]} is not a number: ${text(row[at])}`);
    return row[at] || 0;
  }

  return { ...table, name: spec, rows: table.rows.map((row, at) => [table.lines[at], row.map(plain)]), column, amount };
}

const withoutUnit = (name) => name.replace(/\s*[([][^()[\]]*[)\]]$/, '');

/** Amounts become won in the columns whose headings give a unit, and in those `named`, where only a title gives it. */
function convertToWon(tables, named) {
  const places = tables.flatMap((table) =>
    table.heading.flatMap((name, at) => {
      const unit = table.wonByColumn[at] ?? table.won ?? 1;
      return table.kinds[at] === 'number' ? { table, at, unit, key: squeeze(name) } : [];
    }),
  );
  const money = new Set([...named, ...places.flatMap(({ table, at, key }) => (table.wonByColumn[at] ? key : []))]);
  const differs = ({ key, unit }) => places.some((other) => other.key === key && other.unit !== unit);
  if (named.length === 0 && places.some((place) => !money.has(place.key) && differs(place))) {
    const scaled = tables.flatMap(({ name, won }) => (won > 1 ? `${name}: ${won} won` : []));
    fail(
      `The files count in different units (${scaled.join(', ')}). Name the columns of money, as in --won=금액,단가.`,
    );
  }
  for (const { table, at, unit, key } of places) {
    if (unit === 1) continue;
    if (!money.has(key)) console.log(`${table.name}: left ${table.heading[at]} as it is, under a title in ${unit} won`);
    else {
      console.log(`${table.name}: multiplied ${table.heading[at]} by ${unit}, to give won`);
      for (const [, cells] of table.rows) if (typeof cells[at] === 'number') cells[at] = tidy(cells[at] * unit);
    }
  }
}

/** Tables with their headings and units made alike. Takes `file#*` for every sheet, `--same=OLD=NEW` and `--won=COLUMN,…`. */
export async function readAlike(given) {
  const values = (option) => given.flatMap((each) => (each.startsWith(option) ? each.slice(option.length) : []));
  const renames = new Map(values('--same=').map((pair) => [squeeze(pair.split('=')[0]), pair.split('=')[1]]));
  const tables = [];
  // Office keeps a ~$ file beside each open one.
  for (const spec of given.filter((each) => !/^--(same|won)=|(^|\/)~\$[^/]*$/.test(each))) {
    const path = spec.endsWith('#*') && source(spec.slice(0, -2));
    const sheets = path && (await load(path).catch(({ message }) => fail(message))).sheets;
    for (const each of path ? sheets.map((sheet) => `${path}#${sheet}`) : [spec]) tables.push(await readTable(each));
  }
  for (const table of tables) {
    const names = table.heading.map((name, at) => (table.wonByColumn[at] ? withoutUnit(name) : name));
    table.heading = names.map(
      (name, at) => renames.get(squeeze(table.heading[at])) ?? renames.get(squeeze(name)) ?? name,
    );
    const twice = table.heading.find((name, at) => table.heading.map(squeeze).indexOf(squeeze(name)) < at);
    if (twice) fail(`${table.name} would have two columns named ${twice}. Rename one with --same=OLD=NEW.`);
  }
  const named = values('--won=').flatMap((list) => list.split(',').filter(Boolean).map(squeeze));
  const unknown = named.find((name) => !tables.some(({ heading }) => heading.map(squeeze).includes(name)));
  if (unknown) fail(`No file has the column ${unknown}.`);
  convertToWon(tables, named);
  return tables;
}

function typed(cell, format) {
  if (typeof cell === 'number' && format) return { value: cell, format };
  if (typeof cell !== 'string' || !DATE.test(cell)) return cell === '' ? null : cell;
  const date = new Date(cell.length > 10 ? `${cell.replace(' ', 'T')}Z` : cell);
  return date.toJSON()?.startsWith(cell.slice(0, 10)) ? date : cell;
}

function formatOf(kind, cells) {
  if (kind === 'percent') return '0.0%';
  if (kind === 'number') return cells.some((cell) => typeof cell === 'number' && cell % 1) ? '#,##0.00' : '#,##0';
}

/** `kinds` gives the kind of a column, as `readTable` names it, by its heading. */
export async function writeSheets(path, sheets, kinds = {}) {
  if (!path.toLowerCase().endsWith('.xlsx')) fail(`The result must be an .xlsx, not ${path}.`);
  const named = Object.entries(sheets).map(([name, rows]) => {
    const formats = rows[0].map((heading, at) =>
      formatOf(
        kinds[heading],
        rows.map((row) => row[at]),
      ),
    );
    return { name, rows: rows.map((row) => row.map((cell, at) => typed(cell, formats[at]))) };
  });
  await save(target(path), named).catch(({ message }) => fail(message));
}

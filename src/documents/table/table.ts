import { Failure } from '../../agent/failure.ts';
import { type Rectangle, sameName } from '../xlsx/address.ts';
import { wonIn } from './amounts.ts';
import { type Column, typedColumn } from './columns.ts';
import type { Grid, Plain } from './grid.ts';
import { headingOf, isValue, squeezed } from './heading.ts';
import { disagreements, isTotal, type Total } from './totals.ts';

export interface TableOptions {
  /** A sheet's name, or a table's number in a document. By default the first sheet that holds a table, or the largest table. */
  sheet?: string;
  /** From 1. By default it is looked for. */
  headingRow?: number;
  /** Keeps totals and footnotes as rows. */
  keepAll?: boolean;
}

export interface Table {
  sheet: string;
  /** All that hold anything and are not hidden. */
  sheets: string[];
  heading: string[];
  kinds: Column['kind'][];
  rows: Plain[][];
  /** The number of each row in its file. */
  lines: number[];
  /** The money that the words above the table say it counts in, as so many won. */
  won: number | null;
  /** The same for each column whose heading says so. */
  wonByColumn: (number | null)[];
  /** All that was left out, assumed or found amiss. */
  notes: string[];
}

const FOOTNOTE =
  /^([※*]|주\s?\d*\s?[):]|(출처|자료|작성자?|단위|비고|note|source)\s?[:)]|[(\-\s]*(이하 ?여백|단위)|(끝|이상)\.?$|```)/i;
const DITTO = /^(〃|″|"|상동)$/;
const MOST_NAMED = 5;

/** Composes the Hangul that macOS takes apart, and drops the spaces and marks that nobody sees. */
function cleaned(cell: Plain): Plain {
  if (typeof cell !== 'string') return cell;
  const seen = /[\0\u00a0\u1100-\u11ff\u200b\ufeff]/.test(cell)
    ? cell
        .replace(/[\0\u200b\ufeff]/g, '')
        .replaceAll('\u00a0', ' ')
        .replace(/[\u1100-\u11ff]+/g, (jamo) => jamo.normalize())
    : cell;
  return seen.trim() || null;
}

function listed(what: string, lines: (number | string)[]): string[] {
  const more = lines.length > MOST_NAMED ? ` and ${lines.length - MOST_NAMED} more` : '';
  return lines.length > 0 ? [`${what} in row ${lines.slice(0, MOST_NAMED).join(', ')}${more}`] : [];
}

/** A cover or a page of instructions has no two rows of several cells. */
const isTabular = ({ rows }: Grid): boolean =>
  rows.slice(0, 50).filter((row) => row.filter((cell) => cell !== null).length > 1).length > 1;

function chosen(grids: Grid[], used: Grid[], sheet: string | undefined): Grid {
  const size = ({ rows }: Grid) => rows.flat().filter(isValue).length * 1000 + rows.length;
  const ranked = used[0]?.caption === undefined ? used : used.toSorted((a, b) => size(b) - size(a));
  const grid = sheet ? grids.find(({ name }) => sameName(name, sheet)) : (ranked.find(isTabular) ?? ranked[0]);
  if (grid) return grid;
  const names = grids.map(({ name }) => name).join(', ');
  throw new Failure(
    'bad-arguments',
    sheet ? `it has no sheet or table ${sheet}. It has: ${names}.` : 'it holds no table.',
  );
}

/** Sorts what lies under the heading into data, totals, and what is neither. */
function bodyOf(rows: Plain[][], { top, end }: { top: number; end: number }, merges: Rectangle[], keepAll?: boolean) {
  const body = { rows: [] as Plain[][], lines: [] as number[], totals: [] as Total[] };
  const [repeats, footnotes] = [[] as number[], [] as number[]];
  const headings = rows.slice(top, end);
  const banners = new Set(merges.flatMap(({ top, left, right }) => (right - left > 1 ? top : [])));
  for (const [at, row] of rows.entries()) {
    const filled = at < end ? [] : row.filter((cell) => cell !== null);
    if (filled.every((cell) => typeof cell === 'string' && /^[-=–—]+$/.test(cell))) continue;
    const isAside = filled.length === 1 && row.length > 1 && (banners.has(at + 1) || FOOTNOTE.test(String(filled[0])));
    if (headings.some((each) => each.every((cell, column) => cell === row[column]))) repeats.push(at + 1);
    else if (!keepAll && isTotal(row)) body.totals.push({ line: at + 1, after: body.rows.length, cells: row });
    else if (!keepAll && isAside) footnotes.push(at + 1);
    else {
      body.rows.push(row);
      body.lines.push(at + 1);
    }
  }
  const notes = [
    ...listed(
      'left out the total',
      body.totals.map(({ line }) => line),
    ),
    ...listed('left out the repeated heading', repeats),
    ...listed(
      'left out the note',
      footnotes.map((line) => `${line} (${rows[line - 1]?.find(Boolean)})`),
    ),
  ];
  return { ...body, notes };
}

/** A label that is merged down, or dittoed, belongs to each of its rows. An amount belongs to the first, or it would count twice. */
function fillDown({ cells, kind }: Column, lines: number[], merges: Rectangle[]): void {
  if (kind === 'number') return;
  const covered = new Set<number>();
  for (const { top, bottom } of merges)
    for (let line = top + 1; line <= Math.min(bottom, lines.at(-1) ?? 0); line++) covered.add(line);
  for (const [at, line] of lines.entries())
    if (at > 0 && cells[at] === null && covered.has(line)) cells[at] = cells[at - 1] ?? null;
}

function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((given, at) => {
    const name = given || `Column ${at + 1}`;
    const unique = taken.has(squeezed(name)) ? `${name} (${at + 1})` : name;
    taken.add(squeezed(unique));
    return unique;
  });
}

export function tableIn(grids: Grid[], { sheet, headingRow, keepAll }: TableOptions): Table {
  const used = grids.filter(
    ({ hidden, rows }) => !hidden && rows.some((row) => row.some((cell) => cleaned(cell) !== null)),
  );
  const grid = chosen(grids, used, sheet);
  const { merges, decimalComma, percents } = grid;
  const rows = grid.rows.map((row) => row.map(cleaned));
  if (headingRow !== undefined && !rows[headingRow - 1])
    throw new Failure('bad-arguments', `it has no row ${headingRow}.`);
  const head = headingOf(rows, merges, headingRow && headingRow - 1);
  const body = bodyOf(rows, head, merges, keepAll);
  const title = [grid.caption ?? '', ...rows.slice(0, head.top).flat().filter(Boolean)].join('\n');
  const years = new Set(`${title}\n${grid.name}`.match(/\b20\d\d(?=년|[-./ ])/g));
  const year = years.size === 1 ? Number([...years][0]) : undefined;

  const places = head.names.flatMap((name, at) => (name || body.rows.some((row) => row[at] !== null) ? at : []));
  const heading = distinct(places.map((at) => head.names[at] ?? ''));
  const columns = places.map((at, index) => {
    let above: Plain = null;
    const cells = body.rows.map(({ [at]: cell = null }) => {
      if (typeof cell !== 'string' || !DITTO.test(cell) || above === null) above = cell;
      return above;
    });
    const column = typedColumn(heading[index] ?? '', cells, { decimalComma, year, percent: percents?.has(at) });
    fillDown(
      column,
      body.lines,
      merges.filter(({ left }) => left === at + 1),
    );
    return column;
  });

  const others = sheet ? [] : used.filter((each) => each !== grid).map(({ name }) => name);
  const totals = body.totals.map((total) => ({ ...total, cells: places.map((at) => total.cells[at] ?? null) }));
  const notes = [
    ...(others.length > 0
      ? [`read ${grid.caption === undefined ? '' : 'table '}${grid.name}, not ${others.join(', ')}`]
      : []),
    ...(head.isWorded ? [] : [`took row ${head.top + 1} for the heading, though it holds numbers or dates`]),
    ...body.notes,
    ...columns.flatMap(({ kind, cells, strays, assumedYear }, at) => [
      ...(assumedYear ? [`took the year of ${heading[at]} to be ${assumedYear} where it has none`] : []),
      ...listed(
        `${heading[at]} is not ${kind === 'date' ? 'a date that can be read only one way' : 'a number'}`,
        strays.map((row) => `${body.lines[row]} (${cells[row]})`),
      ),
    ]),
    ...disagreements(totals, heading, columns, decimalComma).slice(0, MOST_NAMED),
  ];
  return {
    sheet: grid.name,
    sheets: used.map(({ name }) => name),
    heading,
    kinds: columns.map(({ kind }) => kind),
    rows: body.rows.map((_, row) => columns.map(({ cells }) => cells[row] ?? null)),
    lines: body.lines,
    won: wonIn(title) ?? null,
    wonByColumn: heading.map((name) => wonIn(name.replace(/^[^([]*/, '')) ?? null),
    notes,
  };
}

import { Failure } from '../../agent/failure.ts';
import { checkMatches } from '../editing/edit-text.ts';
import { isRow, linesOf } from '../editing/lines.ts';
import type { DocumentEdit } from '../format.ts';
import { splitRow } from '../markdown/table.ts';
import { isTotal } from '../table/totals.ts';
import { addressOf, LAST_COLUMN, LAST_ROW } from './address.ts';
import { type Cell, cellsOf, isFilled } from './cells.ts';
import { type Entry, formulaEntry, parseEntry, textEntry } from './entry.ts';
import { withoutPrefixes } from './formula/tokens.ts';
import type { Insertion } from './insert-rows.ts';
import { showCell, showValue } from './show.ts';
import type { LoadedSheet, Workbook } from './workbook.ts';

export interface Assignment {
  sheet: LoadedSheet;
  row: number;
  column: number;
  entry: Entry;
}

/** Cells to set. They are numbered as they stand after the insertion, if there is one. */
interface Plan {
  assignments: Assignment[];
  insertion?: Insertion;
}

const refused = (message: string) => new Failure('bad-arguments', message);
const squeezed = (text: string): string => text.replace(/<br>|\s+/g, '');

/** The columns that Read shows, in order. */
const filledColumns = (sheet: LoadedSheet): number[] =>
  [
    ...new Set(
      cellsOf(sheet)
        .filter(isFilled)
        .map(({ column }) => column),
    ),
  ].sort((a, b) => a - b);

export const lastFilledRow = ({ rows }: LoadedSheet): number =>
  Math.max(
    0,
    rows.findLastIndex((cells) => cells?.some(isFilled)),
  );

export function isTotalRow({ rows }: LoadedSheet, row: number): boolean {
  return isTotal(
    Array.from(rows[row]?.slice(1) ?? [], (cell) =>
      cell?.formula ? 0 : typeof cell?.value === 'object' ? null : (cell?.value ?? null),
    ),
  );
}

/** New rows are like the one above, unless that is a total, or a heading over rows that have figures. */
function insertionAt(sheet: LoadedSheet, at: number, count: number): Insertion {
  const hasFigures = (row: number) => sheet.rows[row]?.some((cell) => cell?.formula || typeof cell?.value === 'number');
  const opens =
    isTotalRow(sheet, at - 1) || !sheet.rows[at - 1]?.some(isFilled) || (!hasFigures(at - 1) && hasFigures(at));
  const isLikeNext = sheet.rows[at] && (!sheet.rows[at - 1] || (opens && !isTotalRow(sheet, at)));
  if (!isLikeNext && !sheet.rows[at - 1])
    throw refused(`rows are inserted next to one that is in use, and row ${at} is not.`);
  return { sheet, at, count, model: isLikeNext ? at : at - 1 };
}

/** A cell as Read shows it, less the value of its formula. */
const written = (text: string): string => squeezed(text.replace(/^(`=.*`)\s*→.*$/s, '$1'));

/** Works out which cells an edit means, and what each is to hold. */
export class Assigner {
  readonly #workbook: Workbook;
  readonly #sheets: LoadedSheet[];
  readonly #edit: DocumentEdit;
  readonly #old: string;

  constructor(workbook: Workbook, sheets: LoadedSheet[], edit: DocumentEdit) {
    this.#workbook = workbook;
    this.#sheets = sheets;
    this.#edit = edit;
    this.#old = edit.old_string?.trim() ?? '';
  }

  #shown(cell: Cell | undefined): string {
    return cell ? showCell(cell, this.#workbook.styles.formatOf(cell.style), this.#workbook.date1904) : '';
  }

  /** Whether `text` is the whole of the cell, in any of the ways that someone might spell it. */
  #holds(cell: Cell | undefined, text: string): boolean {
    const formula = cell?.formula && `=${withoutPrefixes(cell.formula)}`;
    const value = cell && showValue(cell.value, this.#workbook.styles.formatOf(cell.style), this.#workbook.date1904);
    const spellings = [this.#shown(cell), value, String(cell?.value ?? ''), formula, formula && `\`${formula}\``];
    return spellings.some((spelling) => spelling !== undefined && squeezed(spelling) === squeezed(text));
  }

  /** A formula that is replaced by its text stays a formula. Text stays text when only part of it changes. */
  #replaced(cell: Cell | undefined, whole: boolean): Entry | undefined {
    const fresh = this.#edit.new_string;
    if (whole) {
      if (!this.#holds(cell, this.#old)) return;
      return cell?.formula && fresh.startsWith('=') ? formulaEntry(fresh) : parseEntry(fresh.trim());
    }
    const text = cell?.formula
      ? `=${withoutPrefixes(cell.formula)}`
      : typeof cell?.value === 'string'
        ? cell.value
        : '';
    if (!text.includes(this.#old)) return;
    const replaced = text.replaceAll(this.#old, () => fresh);
    return cell?.formula ? formulaEntry(replaced) : textEntry(replaced);
  }

  #block(sheet: LoadedSheet, top: number, left: number, rows: string[][]): Assignment[] {
    if (top + rows.length - 1 > LAST_ROW || rows.some((texts) => left + texts.length - 1 > LAST_COLUMN))
      throw refused('the rows run off the sheet.');
    return rows.flatMap((texts, down) =>
      texts.map((text, across) => ({ sheet, row: top + down, column: left + across, entry: parseEntry(text) })),
    );
  }

  #atCell(sheet: LoadedSheet, row: number, column: number): Assignment[] {
    const fresh = this.#edit.new_string;
    if (isRow(fresh)) return this.#block(sheet, row, column, linesOf(fresh).map(splitRow));
    const cell = sheet.rows[row]?.[column];
    const entry = this.#old ? (this.#replaced(cell, true) ?? this.#replaced(cell, false)) : parseEntry(fresh.trim());
    if (!entry)
      throw refused(
        `${sheet.name}!${addressOf({ row, column })} holds ${this.#shown(cell) || 'nothing'}, not ${this.#old}.`,
      );
    return [{ sheet, row, column, entry }];
  }

  /** Rows of values go above a closing total, which then counts them. */
  #appended(sheet: LoadedSheet): Plan {
    if (!isRow(this.#edit.new_string))
      throw refused(
        'give `cell`, such as B2, to set a cell; rows such as `| a | 1 |` to append them; or a # heading and a table to add a sheet.',
      );
    const columns = filledColumns(sheet);
    const last = lastFilledRow(sheet);
    const given = linesOf(this.#edit.new_string).map(splitRow);
    const numbered = given.every((texts, at) => texts[0] === `${last + 1 + at}` && texts.length > columns.length);
    const rows = numbered ? given.map((texts) => texts.slice(1)) : given;
    const adds = (row: number) => isTotalRow(sheet, row) && sheet.rows[row]?.some((cell) => cell?.formula);
    const isData = !numbered && !rows.some((texts) => isTotal(texts) || texts.some((text) => text.includes('`=')));
    let top = last + 1;
    while (isData && adds(top - 1)) top--;
    return {
      assignments: this.#block(sheet, top, columns[0] ?? 1, rows),
      insertion: top <= last ? insertionAt(sheet, top, rows.length) : undefined,
    };
  }

  /** Where new_string has more rows than old_string, and no room for them, they go before those that end both alike. */
  #inserted(sheet: LoadedSheet, old: string[][], fresh: string[][]): Insertion | undefined {
    const count = fresh.length - old.length;
    const values = (texts: string[] = []) =>
      texts
        .slice(1)
        .map((text) => (text.startsWith('`=') ? '=' : squeezed(text)))
        .join('|');
    let kept = 0;
    while (kept < old.length && values(old.at(-1 - kept)) === values(fresh.at(-1 - kept))) kept++;
    const renumbered = kept > 0 && fresh.at(-1)?.[0] !== old.at(-1)?.[0];
    const isTaken = ([number]: string[]) =>
      !old.some(([first]) => first === number) && sheet.rows[Number(number)]?.some(isFilled);
    if (count <= 0 || !(renumbered || fresh.some(isTaken))) return;
    const at = Number(fresh[old.length - kept]?.[0]);
    const follows = fresh.every(([number], index) => {
      const before = old[index < old.length - kept ? index : index - count];
      const isNew = index >= old.length - kept && index < fresh.length - kept;
      const row = Number(before?.[0]);
      return Number(number) === (isNew ? at + index - old.length + kept : row < at ? row : row + count);
    });
    if (!follows) throw refused('to insert rows, number them and those under them as they will be afterwards.');
    return insertionAt(sheet, at, count);
  }

  /** Rows as Read shows them, each led by its number. */
  #byRows(sheets: LoadedSheet[]): Plan {
    const numbered = (text: string) =>
      linesOf(text)
        .map(splitRow)
        .filter(([first]) => first !== '');
    const [old, fresh] = [numbered(this.#old), numbered(this.#edit.new_string)];
    const numbers = new Set(fresh.map(([number]) => number));
    if ([...old, ...fresh].some(([number = '']) => !/^[1-9]\d{0,5}$/.test(number)) || numbers.size < fresh.length)
      throw refused('start each row with its own number, as Read shows it, or give `cell`.');
    const columnsOf = (sheet: LoadedSheet) => {
      const filled = filledColumns(sheet);
      return (at: number) => filled[at] ?? (filled.at(-1) ?? 0) + at - filled.length + 1;
    };
    const matching = sheets
      .map((sheet) => ({ sheet, columnAt: columnsOf(sheet) }))
      .filter(({ sheet, columnAt }) =>
        old.every(([row, ...texts]) =>
          texts.every((text, at) => this.#holds(sheet.rows[Number(row)]?.[columnAt(at)], text)),
        ),
      );
    checkMatches(matching.length, this.#edit, () => []);
    const insertion = matching.length === 1 && matching[0] ? this.#inserted(matching[0].sheet, old, fresh) : undefined;
    const { at = LAST_ROW, count = 0 } = insertion ?? {};
    const cleared = insertion
      ? []
      : old.filter(([number]) => !numbers.has(number)).map((texts) => texts.map((text, at) => (at ? '' : text)));
    const quoted = new Set(old.map(([number]) => Number(number)));
    const assignments = matching.flatMap(({ sheet, columnAt }) =>
      [...fresh, ...cleared].flatMap(([number, ...texts]) => {
        const row = Number(number);
        const held = row < at ? sheet.rows[row] : row < at + count ? undefined : sheet.rows[row - count];
        if (!insertion && !quoted.has(row) && held?.some(isFilled))
          throw refused(`row ${row} is in use. To overwrite it, put it in old_string too.`);
        const changed = texts
          .map((text, at) => ({ text, column: columnAt(at) }))
          .filter(({ text, column }) => written(text) !== written(this.#shown(held?.[column])));
        return changed.map(({ text, column }) => ({ sheet, row, column, entry: parseEntry(text) }));
      }),
    );
    return { assignments, insertion };
  }

  #bySearch(sheets: LoadedSheet[]): Assignment[] {
    // A formula is never found by its value, or a replacement of all would overwrite it.
    const findable = (cell: Cell) => isFilled(cell) && (!cell.formula || /[=(]/.test(this.#old));
    const found = (whole: boolean) =>
      sheets.flatMap((sheet) =>
        cellsOf(sheet).flatMap((cell) => {
          const entry =
            findable(cell) && (this.#replaced(cell, true) ?? (whole ? undefined : this.#replaced(cell, false)));
          return entry ? [{ sheet, row: cell.row, column: cell.column, entry }] : [];
        }),
      );
    const whole = this.#edit.replace_all && !/^[\d,.]+$/.test(this.#old) ? [] : found(true);
    const assignments = whole.length > 0 ? whole : found(false);
    const places = assignments.slice(0, 5).map((each) => `${each.sheet.name}!${addressOf(each)}`);
    if (assignments.length > 1 && !this.#edit.replace_all)
      throw refused(
        `old_string matches ${assignments.length} cells (${places.join(', ')}). Give \`cell\`, or set replace_all.`,
      );
    checkMatches(assignments.length, this.#edit, () =>
      sheets.flatMap((sheet) =>
        cellsOf(sheet)
          .slice(0, 5000)
          .map((cell) => this.#shown(cell)),
      ),
    );
    return assignments;
  }

  plan(): Plan {
    const { entry, area } = this.#edit.cell ? this.#workbook.locate(this.#edit.cell) : {};
    const sheets = this.#sheets.filter(({ name }) => !entry || name === entry.name);
    if (this.#old && !area) return isRow(this.#old) ? this.#byRows(sheets) : { assignments: this.#bySearch(sheets) };
    if (area && !isRow(this.#edit.new_string) && (area.bottom > area.top || area.right > area.left))
      throw refused('`cell` is one cell. To fill several, give new_string as rows, such as `| a | 1 |`.');
    const visible = sheets.filter(({ hidden, rows }) => !hidden && rows.length > 0);
    const holding =
      area && this.#old ? sheets.filter(({ rows }) => this.#holds(rows[area.top]?.[area.left], this.#old)) : [];
    const [sheet] = [sheets, holding, visible].find(({ length }) => length === 1) ?? [];
    if (!sheet)
      throw refused(
        `say which sheet in \`cell\`, as in ${sheets[0]?.name}${area ? `!${this.#edit.cell}` : ''}. The sheets are: ${sheets.map(({ name }) => name).join(', ')}.`,
      );
    return area ? { assignments: this.#atCell(sheet, area.top, area.left) } : this.#appended(sheet);
  }
}

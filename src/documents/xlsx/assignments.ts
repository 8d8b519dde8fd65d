import { Failure } from '../../agent/failure.ts';
import { checkMatches } from '../editing/edit-text.ts';
import { isRow, linesOf } from '../editing/lines.ts';
import type { DocumentEdit } from '../format.ts';
import { splitRow } from '../markdown/table.ts';
import { addressOf, LAST_COLUMN, LAST_ROW } from './address.ts';
import { type Cell, cellsOf, isFilled } from './cells.ts';
import { type Entry, formulaEntry, parseEntry, textEntry } from './entry.ts';
import { withoutPrefixes } from './formula/tokens.ts';

import { showCell, showValue } from './show.ts';
import type { LoadedSheet, Workbook } from './workbook.ts';

export interface Assignment {
  sheet: LoadedSheet;
  row: number;
  column: number;
  entry: Entry;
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

  #appended(sheet: LoadedSheet): Assignment[] {
    if (!isRow(this.#edit.new_string))
      throw refused('give `cell`, such as B2, to set a cell, or rows such as `| a | 1 |` to append them.');
    const columns = filledColumns(sheet);
    const top = lastFilledRow(sheet) + 1;
    const rows = linesOf(this.#edit.new_string).map(splitRow);
    const numbered = rows.every((texts, at) => texts[0] === `${top + at}` && texts.length > columns.length);
    return this.#block(sheet, top, columns[0] ?? 1, numbered ? rows.map((texts) => texts.slice(1)) : rows);
  }

  /** Rows as Read shows them, each led by its number. */
  #byRows(sheets: LoadedSheet[]): Assignment[] {
    const numbered = (text: string) =>
      linesOf(text)
        .map(splitRow)
        .filter(([first]) => first !== '');
    const [old, fresh] = [numbered(this.#old), numbered(this.#edit.new_string)];
    const numbers = fresh.map(([number]) => number);
    if (
      [...old, ...fresh].some(([number = '']) => !/^[1-9]\d{0,5}$/.test(number)) ||
      new Set(numbers).size < numbers.length
    )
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
    const cleared = old
      .filter(([number]) => !numbers.includes(number))
      .map((texts) => texts.map((text, at) => (at ? '' : text)));
    return matching.flatMap(({ sheet, columnAt }) =>
      [...fresh, ...cleared].flatMap(([number, ...texts]) => {
        const row = Number(number);
        if (!old.some(([first]) => first === number) && sheet.rows[row]?.some(isFilled))
          throw refused(
            `row ${row} is in use, and rows cannot be inserted. To overwrite it, put it in old_string too.`,
          );
        const changed = texts
          .map((text, at) => ({ text, column: columnAt(at) }))
          .filter(({ text, column }) => squeezed(text) !== squeezed(this.#shown(sheet.rows[row]?.[column])));
        return changed.map(({ text, column }) => ({ sheet, row, column, entry: parseEntry(text) }));
      }),
    );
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

  assignments(): Assignment[] {
    const { entry, area } = this.#edit.cell ? this.#workbook.locate(this.#edit.cell) : {};
    const sheets = this.#sheets.filter(({ name }) => !entry || name === entry.name);
    if (this.#old && !area) return isRow(this.#old) ? this.#byRows(sheets) : this.#bySearch(sheets);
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
    return area ? this.#atCell(sheet, area.top, area.left) : this.#appended(sheet);
  }
}

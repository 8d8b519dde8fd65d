import { printRow, printRule } from '../markdown/print.ts';
import { columnName, LAST_COLUMN, LAST_ROW, type Rectangle } from './address.ts';
import { type Cell, isFilled } from './cells.ts';
import { showCell } from './show.ts';
import type { Workbook } from './workbook.ts';

const WHOLE_SHEET: Rectangle = { top: 1, left: 1, bottom: LAST_ROW, right: LAST_COLUMN };

/** Prints a sheet as its rows arrive, so that its cells need not be kept. Empty rows and columns are left out. */
export class GridPrinter {
  /** Whether a formula came without a value. */
  lacksValues = false;
  readonly #workbook: Workbook;
  readonly #area: Rectangle;
  readonly #filled = new Set<number>();
  /** Each line was printed with the columns that were known by then. */
  readonly #runs: { columns: number[]; lines: string[] }[] = [];

  constructor(workbook: Workbook, area = WHOLE_SHEET) {
    this.#workbook = workbook;
    this.#area = area;
  }

  add = (row: number, cells: (Cell | undefined)[]): void => {
    const { top, left, bottom, right } = this.#area;
    if (row < top || row > bottom) return;
    let isEmpty = true;
    for (let column = left; column <= right && column < cells.length; column++) {
      if (!isFilled(cells[column])) continue;
      isEmpty = false;
      this.lacksValues ||= cells[column]?.value === null;
      this.#filled.add(column);
    }
    if (isEmpty) return;
    let run = this.#runs.at(-1);
    if (run?.columns.length !== this.#filled.size) {
      run = { columns: [...this.#filled].sort((a, b) => a - b), lines: [] };
      this.#runs.push(run);
    }
    const { styles, date1904 } = this.#workbook;
    const texts = [String(row)];
    for (const column of run.columns) {
      const cell = cells[column];
      texts.push(cell ? showCell(cell, styles.formatOf(cell.style), date1904) : '');
    }
    run.lines.push(printRow(texts));
  };

  print(): string {
    const all = this.#runs.at(-1)?.columns;
    if (!all) return '';
    const blocks = this.#runs.map(({ columns, lines }) => {
      if (columns === all) return lines.join('\n');
      const known = new Map(columns.map((column, at) => [column, at + 2]));
      const widened = (parts: string[]) => [
        '',
        parts[1],
        ...all.map((column) => parts[known.get(column) ?? -1] ?? '  '),
        '',
      ];
      return lines.map((line) => widened(line.split(/(?<!\\)\|/)).join('|')).join('\n');
    });
    return [printRow(['', ...all.map(columnName)]), printRule(all.length + 1), ...blocks].join('\n');
  }
}

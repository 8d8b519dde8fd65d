import type { Bytes } from '../../agent/ports/files.ts';
import { plainText } from '../markdown/print.ts';
import { attribute, child, type Element, find } from '../package/xml.ts';
import { type Grid, gridOf, type PlacedText } from '../table/grid.ts';
import { piecesOf } from './edit.ts';
import { columnsOf, openDocx } from './open.ts';
import { settingOf } from './styles.ts';

const wordsOf = (paragraph: Element): string => plainText(piecesOf(paragraph));

/** Word marks each cell that continues the one above it. A row that a tracked change removes is left out. */
function cellsOf(table: Element): PlacedText[] {
  const cells: PlacedText[] = [];
  const lastIn: PlacedText[] = [];
  const rows = find(table, 'tr').filter((row) => !child(row, 'trPr', 'del'));
  for (const [row, element] of rows.entries())
    for (const [column, cell] of columnsOf(element).entries()) {
      const [merge, above] = [child(cell, 'tcPr', 'vMerge'), lastIn[column]];
      if (above && merge && attribute(merge, 'val') !== 'restart') above.down = row - above.row + 1;
      else if (cell) {
        const text = find(cell, 'p').map(wordsOf).join('\n');
        lastIn[column] = { row, column, across: Number(settingOf(cell, 'tcPr', 'gridSpan')), text };
        cells.push(lastIn[column]);
      }
    }
  return cells;
}

export async function grids(bytes: Bytes): Promise<Grid[]> {
  const grids: Grid[] = [];
  let above = '';
  for (const block of find((await openDocx(bytes)).main.root, 'p', 'tbl')) {
    if (block.name === 'tbl') grids.push(gridOf(grids.length, cellsOf(block), above));
    above = block.name === 'p' ? wordsOf(block).trim() || above : '';
  }
  return grids;
}

import { inserting, type Splice, spliced, withAttribute } from '../package/xml.ts';
import { damaged } from '../refusal.ts';
import { parseRectangle, printRectangle } from './address.ts';
import { cellXml, valueXml } from './cell-xml.ts';
import type { Cell, Sheet } from './cells.ts';
import { CELL, columnOf, FORMULA, ROW, rowNumber } from './scan.ts';

/** A cell is written anew, or keeps its formula's XML and takes only a new value. */
export type Patch = 'whole' | 'value';

const SHARED_GROUP = /<(?:\w+:)?f [^>]*\bsi="(\d+)"/;

function withValue(xml: string, { value }: Cell): string {
  const { type, content } = valueXml(value);
  const tag = withAttribute(withAttribute(/^<[^>]*>/.exec(xml)?.[0] ?? '', 't', type), 'vm', undefined);
  return `${tag.replace(/\/>$/, '>')}${FORMULA.exec(xml)?.[0] ?? ''}${content}</c>`;
}

/** Rewrites the patched cells in a sheet's XML, adding rows and cells where there were none. All else stays as it is. */
export function patchSheet(xml: string, sheet: Sheet, patches: Map<Cell, Patch>, dynamic: boolean): string {
  const data = /<((?:\w+:)?)sheetData\b[^>]*?(\/?)>/.exec(xml);
  if (!data) throw damaged(`${sheet.name} has no cells`);
  const [opening, prefix = '', empty] = data;
  if (empty)
    return patchSheet(xml.replace(opening, `<${prefix}sheetData></${prefix}sheetData>`), sheet, patches, dynamic);
  const prefixed = (text: string) => (prefix ? text.replace(/<(\/?)(?=\w+[\s/>])/g, `<$1${prefix}`) : text);
  const rowsToPatch = [...new Set([...patches.keys()].map(({ row }) => row))].sort((a, b) => b - a);
  const patchedIn = (row: number) =>
    (sheet.rows[row] ?? []).filter((cell): cell is Cell => cell !== undefined && patches.has(cell));
  const newRowsBefore = (limit: number) => {
    let text = '';
    for (let row = rowsToPatch.at(-1); row !== undefined && row < limit; row = rowsToPatch.at(-1)) {
      text += `<row r="${rowsToPatch.pop()}">${patchedIn(row)
        .map((cell) => cellXml(cell, dynamic))
        .join('')}</row>`;
    }
    return prefixed(text);
  };

  /** Groups of shared formulas whose first cell, which spells the formula out for all, was overwritten. */
  const orphaned = new Set<string>();
  const patchRow = (row: number, content: string): string => {
    const waiting = patchedIn(row);
    const cellsBefore = (limit: number) =>
      waiting
        .splice(0, waiting.findLastIndex(({ column }) => column < limit) + 1)
        .map((cell) => cellXml(cell, dynamic))
        .join('');
    let column = 0;
    const patched = content.replace(CELL, (old, attributes: string) => {
      column = columnOf(attributes, column);
      const before = cellsBefore(column);
      const cell = sheet.rows[row]?.[column];
      const patch = waiting[0] === cell && cell ? patches.get(waiting.shift() as Cell) : undefined;
      const group = SHARED_GROUP.exec(old)?.[1] ?? '';
      if (patch === 'whole' && group && / ref="/.test(old)) orphaned.add(group);
      if (!cell || !(patch || orphaned.has(group))) return prefixed(before) + old;
      return prefixed(
        before + (patch === 'whole' || orphaned.has(group) ? cellXml(cell, dynamic) : withValue(old, cell)),
      );
    });
    return patched + prefixed(cellsBefore(Number.POSITIVE_INFINITY));
  };

  const [start, end] = [data.index + opening.length, xml.indexOf(`</${prefix}sheetData>`)];
  const splices: Splice[] = [];
  let row = 0;
  for (const { 0: whole, 1: attributes = '', 2: content = '', index } of xml.slice(start, end).matchAll(ROW)) {
    row = rowNumber(attributes, row);
    const added = newRowsBefore(row);
    if (added) splices.push(inserting(start + index, added));
    const patching = rowsToPatch.at(-1) === row && rowsToPatch.pop();
    if (!patching && orphaned.size === 0) continue;
    const patched = patchRow(row, content);
    const grew = patched.split(' r=').length > content.split(' r=').length;
    const tag = `<${prefix}row${attributes}>`;
    splices.push({
      start: start + index,
      end: start + index + whole.length,
      text: `${grew ? withAttribute(tag, 'spans', undefined) : tag}${patched}</${prefix}row>`,
    });
  }
  splices.push(inserting(end, newRowsBefore(Number.POSITIVE_INFINITY)));
  return spliced(xml, splices).replace(/(?<=<(?:\w+:)?dimension ref=")[^"]*/, (old) => grown(old, [...patches.keys()]));
}

/** Some programs read only as far as a sheet says that it reaches. */
function grown(reference: string, cells: Cell[]): string {
  const old = parseRectangle(reference);
  if (!old) return reference;
  const box = cells.reduce(
    (box, { row, column }) => ({
      top: Math.min(box.top, row),
      left: Math.min(box.left, column),
      bottom: Math.max(box.bottom, row),
      right: Math.max(box.right, column),
    }),
    old,
  );
  return printRectangle(box) === printRectangle(old) ? reference : printRectangle(box);
}

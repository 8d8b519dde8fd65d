import { Failure } from '../../agent/failure.ts';
import { NAMESPACES, officeType, type PackageBuilder } from '../package/builder.ts';
import { escapeXml } from '../package/xml.ts';
import { addressOf } from './address.ts';
import { type Book, type Cell, CellError, type Value } from './cells.ts';
import { calculate, type Outcome } from './formula/calculator.ts';
import { SPILLING } from './formula/functions.ts';
import { functionName, tokenize } from './formula/tokens.ts';

export const sheetType = (kind: string): string => officeType(`spreadsheetml.${kind}`);

const spelled = (character: string): string =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
export const escapeText = (text: string): string =>
  escapeXml(text.replace(/_(?=x[\da-f]{4}_)|[^\t\n\x20-\uFFFD]/gi, spelled));

/** The `t` attribute and the `<v>` element that hold a value. */
export function valueXml(value: Value): { type: string | undefined; content: string } {
  if (value === null) return { type: undefined, content: '' };
  if (typeof value === 'string') return { type: 'str', content: `<v>${escapeText(value)}</v>` };
  if (value instanceof CellError) return { type: 'e', content: `<v>${value.code}</v>` };
  return { type: typeof value === 'boolean' ? 'b' : undefined, content: `<v>${Number(value)}</v>` };
}

/** Text goes in the cell itself, so that an edit leaves the shared strings alone. `dynamic` says that arrays may spill. */
export function cellXml(cell: Cell, dynamic: boolean): string {
  const { value, formula, style, array } = cell;
  const start = `<c r="${addressOf(cell)}"${style ? ` s="${style}"` : ''}`;
  if (formula === undefined && typeof value === 'string')
    return `${start} t="inlineStr"><is><t xml:space="preserve">${escapeText(value)}</t></is></c>`;
  const { type, content } = valueXml(value);
  const code =
    formula === undefined ? '' : `<f${array ? ` t="array" ref="${addressOf(cell)}"` : ''}>${escapeText(formula)}</f>`;
  return `${start}${type ? ` t="${type}"` : ''}${array && dynamic ? ' cm="1"' : ''}${code || content ? `>${code}${content}</c>` : '/>'}`;
}

/** Declares that cells marked `cm="1"` hold dynamic arrays, which spill. Without it Excel shows only their first value. */
export function addDynamicArrays(builder: PackageBuilder, workbook: string): void {
  const abilities =
    'copy pasteAll pasteValues merge splitFirst rowColShift clearFormats clearComments assign coerce cellMeta';
  const xml =
    `<metadata xmlns="${NAMESPACES.x}" xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">` +
    `<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" ${abilities.replace(/\w+/g, '$&="1"')}/></metadataTypes>` +
    '<futureMetadata name="XLDAPR" count="1"><bk><extLst><ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">' +
    '<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>' +
    '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>';
  builder.relate(workbook, 'sheetMetadata', builder.add('xl/metadata.xml', sheetType('sheetMetadata'), xml));
}

const spills = (formula = ''): boolean =>
  /_xlfn|TRANSPOSE|MMULT|FREQUENCY|LINEST/.test(formula) &&
  tokenize(formula).some(
    (token) =>
      token.kind === 'call' &&
      (SPILLING.has(functionName(token)) || /^(TRANSPOSE|MMULT|FREQUENCY|LINEST)/.test(token.text)),
  );

/** Computes the stale formulas, and makes array formulas of the new ones that need to be. The caller stores the values. */
export function computeForSaving(
  book: Book,
  isStale: (cell: Cell) => boolean,
  isNew: (cell: Cell) => boolean,
  doubted?: Set<Cell>,
): Map<Cell, Outcome> {
  const outcomes = calculate(book, isStale, { isNew, doubted });
  for (const [cell, { sheet, usedArrays, fault }] of outcomes) {
    if (!isNew(cell)) continue;
    if (fault?.startsWith('is not')) throw new Failure('bad-arguments', `${sheet.name}!${addressOf(cell)} ${fault}.`);
    if (usedArrays || spills(cell.formula))
      cell.array = { top: cell.row, bottom: cell.row, left: cell.column, right: cell.column };
  }
  return outcomes;
}

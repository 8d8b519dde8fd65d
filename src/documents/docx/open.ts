import type { Bytes } from '../../agent/ports/files.ts';
import { Archive } from '../package/archive.ts';
import { mainPart, targetOfType } from '../package/relationships.ts';
import { type Element, find } from '../package/xml.ts';
import { Styles, settingOf } from './styles.ts';

const KIND = 'a Word document';

/** The parts besides the body that hold text. */
export const STORIES = ['header', 'footer', 'footnotes', 'endnotes', 'comments'];

/** Elements of a run that stand for a character. */
export const CHARACTERS: Record<string, string> = { tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' };

export async function openDocx(bytes: Bytes) {
  const archive = Archive.open(bytes, KIND);
  const main = await mainPart(archive, 'document', KIND);
  const styles = new Styles(await archive.optionalXml(targetOfType(main.relationships, 'styles')));
  return { archive, main, styles };
}

/** Word calls a document with a wider table corrupt. */
export const WIDEST_TABLE = 63;

/** A row's cells by column, with holes where a merged cell covers one. */
export function columnsOf(row: Element): (Element | undefined)[] {
  const holes = (count: number) =>
    Array<undefined>(Math.max(0, Math.min(Math.floor(count), WIDEST_TABLE)) || 0).fill(undefined);
  return [
    ...holes(Number(settingOf(row, 'trPr', 'gridBefore'))),
    ...find(row, 'tc').flatMap((cell) => [cell, ...holes(Number(settingOf(cell, 'tcPr', 'gridSpan')) - 1)]),
  ];
}

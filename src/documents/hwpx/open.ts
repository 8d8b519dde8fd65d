import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import type { Piece } from '../editing/dialect.ts';
import { Archive } from '../package/archive.ts';
import { attribute, children, type Element, find, textOf, unescapeXml } from '../package/xml.ts';
import { notA, PASSWORD } from '../refusal.ts';
import { type Head, Heads, type Level, NUMERALS } from './heads.ts';
import { headingMarks } from './shared.ts';

const KIND = 'an HWPX document';
export const HEADER = 'Contents/header.xml';
export const PACKAGE = 'Contents/content.hpf';

const CHARACTERS: Record<string, string> = { tab: '\t', lineBreak: '\n', nbSpace: '\u00a0', fwSpace: ' ', hyphen: '-' };

function headsIn(header: Element): Heads {
  const number = (element: Element | undefined, name: string) => Number(attribute(element, name) ?? 0);
  const shapes = find(header, 'paraPr').map((shape): [number, Head] => {
    const [head] = find(shape, 'heading');
    return [
      number(shape, 'id'),
      { type: attribute(head, 'type'), numbering: number(head, 'idRef'), level: number(head, 'level') },
    ];
  });
  const levelOf = (head: Element): Level => ({
    pattern: textOf(head),
    numerals: NUMERALS[attribute(head, 'numFormat') ?? ''],
    start: number(head, 'start') || 1,
  });
  const numberings = find(header, 'numbering').map((each): [number, Level[]] => [
    number(each, 'id'),
    children(each, 'paraHead').map(levelOf),
  ]);
  return new Heads(new Map(shapes), new Map(numberings));
}

export const shapeOf = (paragraph: Element): number => Number(attribute(paragraph, 'paraPrIDRef'));

export async function openHwpx(bytes: Bytes) {
  const archive = Archive.open(bytes, KIND);
  const numberOf = (name: string) => Number(/^Contents\/section(\d+)\.xml$/i.exec(name)?.[1]);
  const names = archive.names.filter((name) => numberOf(name) >= 0).sort((a, b) => numberOf(a) - numberOf(b));
  if (names.length === 0) throw new Failure('failed', notA(KIND));
  if (find(await archive.optionalXml('META-INF/manifest.xml'), 'encryption-data').length > 0)
    throw new Failure('failed', PASSWORD);
  const header = await archive.xml(HEADER);
  const styles = new Map(find(header, 'style').map((style) => [attribute(style, 'id'), attribute(style, 'name')]));
  return {
    archive,
    header,
    heads: headsIn(header),
    sections: await Promise.all(names.map(async (name) => ({ name, root: await archive.xml(name) }))),
    marksOf: (paragraph: Element) => headingMarks(styles.get(attribute(paragraph, 'styleIDRef'))),
  };
}

/** A `t` holds text and marks side by side. */
export function allPiecesOf(paragraph: Element): (Piece & { removed: boolean })[] {
  const pieces = [];
  let removed = false;
  for (const run of children(paragraph, 'run'))
    for (const holder of children(run, 't')) {
      let at = holder.innerStart;
      for (const mark of [...holder.children, undefined]) {
        const end = mark?.start ?? holder.innerEnd;
        if (end > at) pieces.push({ text: unescapeXml(holder.source.slice(at, end)), start: at, end, run, removed });
        if (!mark) break;
        const text = CHARACTERS[mark.name];
        if (text) pieces.push({ text, start: mark.start, end: mark.end, run, removed });
        if (mark.name.startsWith('delete')) removed = mark.name === 'deleteBegin';
        at = mark.end;
      }
    }
  return pieces;
}

/** Less the text that a tracked change has removed. */
export const piecesOf = (paragraph: Element): Piece[] => allPiecesOf(paragraph).filter(({ removed }) => !removed);

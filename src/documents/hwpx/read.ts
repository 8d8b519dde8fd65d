import type { Bytes } from '../../agent/ports/files.ts';
import { labelled, plainText, printBlocks } from '../markdown/print.ts';
import { attribute, child, children, type Element, find, textOf } from '../package/xml.ts';
import { type Grid, gridOf, type PlacedText } from '../table/grid.ts';
import { type Heads, printParagraph } from './heads.ts';
import { allPiecesOf, openHwpx, piecesOf, shapeOf } from './open.ts';
import { CONTROL_LABELS, printCells } from './shared.ts';

/** Without `marksOf` no paragraph is a heading, as in a cell. */
interface Reader {
  heads: Heads;
  marksOf?(paragraph: Element): string;
}

/** Objects that keep their words in an attribute. */
const WORDS_IN: Record<string, string> = {
  textart: 'text',
  compose: 'composeText',
  btn: 'caption',
  checkBtn: 'caption',
  radioBtn: 'caption',
};

const cellsOf = (table: Element, heads: Heads): PlacedText[] =>
  children(table, 'tr').flatMap((row, at) =>
    children(row, 'tc').map((cell) => ({
      row: at,
      column: Number(attribute(child(cell, 'cellAddr'), 'colAddr') ?? 0),
      down: Number(attribute(child(cell, 'cellSpan'), 'rowSpan')),
      across: Number(attribute(child(cell, 'cellSpan'), 'colSpan')),
      text: blocksOf(cell, { heads }).filter(Boolean).join('\n'),
    })),
  );

function tableBlocks(table: Element, reader: Reader): string[] {
  return [
    ...children(table, 'caption').flatMap((caption) => blocksOf(caption, reader)),
    printCells(cellsOf(table, reader.heads)),
  ];
}

function blocksOf(parent: Element, reader: Reader): string[] {
  return parent.children.flatMap((element): string[] => {
    const { name } = element;
    if (name === 'tbl') return tableBlocks(element, reader);
    if (name === 'script') return [labelled('Equation', [textOf(element)])];
    if (name === 'mainText' || name === 'text') return [textOf(element)];
    if (name === 'default' && find(parent.children[0], 't').length > 0) return [];
    if (name === 'p')
      reader.heads.outline = Number(
        attribute(child(element, 'run', 'secPr'), 'outlineShapeIDRef') ?? reader.heads.outline,
      );
    const number = name === 'p' ? reader.heads.next(shapeOf(element)) : '';
    const inner = blocksOf(element, reader);
    const [label, holder] = [CONTROL_LABELS[name], WORDS_IN[name]];
    if (label) return [labelled(label, inner)];
    if (holder) return [attribute(element, holder) ?? '', ...inner];
    if (name === 'pic' || name === 'chart') return [name === 'pic' ? '[Image]' : '[Chart]', ...inner];
    const text =
      name === 'p'
        ? allPiecesOf(element)
            .map(({ text, removed }) => (removed ? `{--${text}--}` : text))
            .join('')
            .trim()
        : '';
    return text ? [printParagraph(reader.marksOf?.(element) ?? '', number, text), ...inner] : inner;
  });
}

export async function read(bytes: Bytes): Promise<string> {
  const { archive, sections, heads, marksOf } = await openHwpx(bytes);
  const backgrounds = await Promise.all(
    archive.names.filter((name) => /masterpage\d+\.xml$/i.test(name)).map((name) => archive.xml(name)),
  );
  return printBlocks(
    [...sections.map(({ root }) => root), ...backgrounds].flatMap((root) => blocksOf(root, { heads, marksOf })),
  );
}

export async function grids(bytes: Bytes): Promise<Grid[]> {
  const grids: Grid[] = [];
  let above = '';
  const { sections, heads } = await openHwpx(bytes);
  for (const paragraph of sections.flatMap(({ root }) => children(root, 'p'))) {
    above = plainText(piecesOf(paragraph)).trim() || above;
    for (const table of find(paragraph, 'tbl')) {
      const caption = children(table, 'caption').flatMap((each) => blocksOf(each, { heads }));
      grids.push(gridOf(grids.length, cellsOf(table, heads), [above, ...caption].join('\n')));
      above = '';
    }
  }
  return grids;
}

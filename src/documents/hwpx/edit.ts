import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { type Dialect, mainRun, survivors } from '../editing/dialect.ts';
import { editText } from '../editing/edit-text.ts';
import type { DocumentEdit, Edited } from '../format.ts';
import { plainText } from '../markdown/print.ts';
import {
  appending,
  attribute,
  child,
  children,
  type Element,
  find,
  inserting,
  parseXml,
  replacing,
  type Splice,
  spliced,
  startTag,
  withAttribute,
} from '../package/xml.ts';
import { WIDEST_TABLE } from '../table/grid.ts';
import { holding, tableXml, textArea } from './objects.ts';
import { HEADER, openHwpx, piecesOf, shapeOf } from './open.ts';
import { Shapes } from './shapes.ts';
import { paragraphXml, runXml, textXml } from './text.ts';

function columnsOf(row: Element): (Element | undefined)[] {
  const cells: Element[] = [];
  for (const cell of children(row, 'tc'))
    cells[Math.min(Number(attribute(child(cell, 'cellAddr'), 'colAddr')), WIDEST_TABLE)] = cell;
  return Array.from(cells);
}

const dialectFor = (marksOf: (paragraph: Element) => string, shapes: Shapes, freeId: () => number): Dialect => ({
  pieces: piecesOf,
  rewrite: (_, segments) => textXml(plainText(survivors(segments))),
  fill(paragraph, spans) {
    const run = children(paragraph, 'run').at(-1);
    return [
      run
        ? appending(run, `<hp:t>${textXml(plainText(spans))}</hp:t>`)
        : inserting(paragraph.innerStart, runXml(0, plainText(spans))),
    ];
  },
  paragraph(model, spans) {
    const run = mainRun(piecesOf(model)) ?? child(model, 'run');
    return paragraphXml(
      attribute(model, 'paraPrIDRef') ?? 0,
      attribute(model, 'styleIDRef') ?? 0,
      runXml(attribute(run, 'charPrIDRef') ?? 0, plainText(spans)),
    );
  },
  table(beside, table) {
    const { width } = textArea(find(beside.parent, 'pagePr')[0]);
    const { shape, run } = holding(shapes, tableXml(shapes, freeId(), table, width));
    return paragraphXml(shape, 0, run);
  },
  kind: marksOf,
  columns: columnsOf,
  // Hangul trusts the saved positions of a paragraph's lines, and works them out afresh where there are none.
  touch: (paragraph) => children(paragraph, 'linesegarray').map((lines) => replacing(lines, '')),
});

const retagged = (element: Element, name: string, value: number): Splice => ({
  start: element.start,
  end: element.innerStart,
  text: withAttribute(startTag(element), name, value),
});

/** Each cell states its row, and each table how many it has. Where rows came or went, they are counted again. */
function renumbering(parent: Element): Splice[] {
  return find(parent, 'tbl').flatMap((table) => {
    const rows = children(table, 'tr');
    const cells = rows.flatMap((row, at) =>
      children(row, 'tc').map((cell) => ({ at, cell, address: child(cell, 'cellAddr') ?? cell })),
    );
    const moved = cells.filter(({ at, address }) => attribute(address, 'rowAddr') !== `${at}`);
    if (moved.length === 0 && attribute(table, 'rowCnt') === `${rows.length}`) return renumbering(table);
    const taken = new Set<string>();
    for (const { at, cell, address } of cells) {
      const [down = 1, across = 1] = ['rowSpan', 'colSpan'].map((name) =>
        Math.min(Number(attribute(child(cell, 'cellSpan'), name) ?? 1), WIDEST_TABLE),
      );
      for (let place = 0; place < down * across; place++)
        taken.add(`${at + Math.floor(place / across)} ${Number(attribute(address, 'colAddr')) + (place % across)}`);
    }
    const area = cells.reduce(
      (sum, { cell }) =>
        sum +
        ['rowSpan', 'colSpan'].reduce(
          (product, name) => product * Number(attribute(child(cell, 'cellSpan'), name) ?? 1),
          1,
        ),
      0,
    );
    if (taken.size !== area || area !== rows.length * Number(attribute(table, 'colCnt')))
      throw new Failure('bad-arguments', 'a row cannot be added or removed where cells are merged down across rows.');
    return [
      retagged(table, 'rowCnt', rows.length),
      ...moved.map(({ at, address }) => retagged(address, 'rowAddr', at)),
      ...renumbering(table),
    ];
  });
}

const rowCount = (xml: string): number => xml.split('<hp:tr').length;

export async function edit(bytes: Bytes, change: DocumentEdit): Promise<Edited> {
  const { archive, header, sections, heads, marksOf } = await openHwpx(bytes);
  const shapes = new Shapes(header);
  const orders = sections.flatMap(({ root }) => root.source.match(/(?<= zOrder=")\d+/g) ?? []);
  let id = orders.reduce((most, order) => Math.max(most, Number(order)), 0);
  const { changed, summary } = editText(
    dialectFor(
      (paragraph) => marksOf(paragraph) || (heads.isItem(shapeOf(paragraph)) ? '-' : ''),
      shapes,
      () => ++id,
    ),
    sections,
    change,
    sections.at(-1)?.root,
  );
  archive.splice(HEADER, header, shapes.splices());
  for (const { name, root } of sections) {
    const xml = changed.get(name);
    const reshaped = xml && (rowCount(xml) !== rowCount(root.source) || change.new_string.trim().includes('\n'));
    if (xml) archive.put(name, reshaped ? spliced(xml, renumbering(parseXml(xml, name))) : xml);
  }
  return { bytes: archive.save(), summary };
}

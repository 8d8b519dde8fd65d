import { diffArrays } from 'diff';
import { Failure } from '../../agent/failure.ts';
import { plainText, type Span } from '../markdown/print.ts';
import { splitRow, type Table, tableAt } from '../markdown/table.ts';
import { type Element, find, inserting, replacing, type Splice, spliced } from '../package/xml.ts';
import { type Dialect, textIn } from './dialect.ts';
import { isRow, kindOf, linesAndTables, type Reading, spansOf, wordsOf } from './lines.ts';
import type { Matcher, Place } from './match.ts';
import { type Replacement, replacementsOf, rewriteParagraph } from './rewrite.ts';

/** What a paragraph may hold besides text. One that does is emptied, never removed. */
const ANCHORED = ['sectPr', 'secPr', 'ctrl', 'tbl', 'pic', 'drawing', 'pict', 'object', 'fldChar', 'footnoteReference'];

const refused = (message: string) => new Failure('bad-arguments', message);

const rootOf = (element: Element): Element => (element.parent ? rootOf(element.parent) : element);

/** New text is Markdown, unless the old text matched with marks of its own standing in the document. */
const readingFor = ({ line, reading }: Place): Reading =>
  reading === 'literal' && wordsOf(line, 'marked') === line.trimStart() && !/^\s/.test(line) ? 'marked' : reading;

/** Pairs old lines with new ones. A place with no line goes, and a line with no place is added. */
function aligned(places: Place[], lines: string[]): [Place | undefined, string | undefined][] {
  const key = (line: string) => wordsOf(line, 'labelled').replace(/\s/g, '');
  const [old, fresh] = [[...places], [...lines]];
  const pairs: [Place | undefined, string | undefined][] = [];
  let going: Place[] = [];
  const flush = () => pairs.push(...going.splice(0).map((place): [Place, undefined] => [place, undefined]));
  for (const { added, removed, count } of diffArrays(
    places.map(({ line }) => key(line)),
    lines.map(key),
  )) {
    if (removed) going = old.splice(0, count);
    else if (!added) flush();
    for (const line of removed ? [] : fresh.splice(0, count)) pairs.push([added ? going.shift() : old.shift(), line]);
  }
  flush();
  return pairs;
}

/** Gathers the changes of one edit, and turns them into splices. */
export class Revision {
  readonly #dialect: Dialect;
  readonly #matcher: Matcher;
  readonly #replacements = new Map<Element, Replacement[]>();
  readonly #splices: [Element, Splice][] = [];
  readonly #removed = new Set<Element>();
  readonly #models = new Map<Element, Map<string, Element>>();
  readonly #kinds = new Map<Element, string | undefined>();

  constructor(dialect: Dialect, matcher: Matcher) {
    this.#dialect = dialect;
    this.#matcher = matcher;
  }

  #change(paragraph: Element, replacements: Replacement[]): void {
    this.#replacements.set(paragraph, [...(this.#replacements.get(paragraph) ?? []), ...replacements]);
  }

  #whole(paragraph: Element, line = textIn(this.#dialect, paragraph)): Place {
    return { line, element: paragraph, from: 0, to: textIn(this.#dialect, paragraph).length, reading: 'literal' };
  }

  #edges({ element, from, to }: Place): { before: string; after: string } {
    const text = element.name === 'p' ? textIn(this.#dialect, element) : '';
    return { before: text.slice(0, from).trim(), after: text.slice(to).trim() };
  }

  #rewriteText(place: Place, line: string): void {
    const { element, from, to } = place;
    const held = textIn(this.#dialect, element).slice(from, to);
    const marked = spansOf(place.line, place.reading);
    const exact = plainText(marked).length === held.length;
    const reading = readingFor(place);
    const spans = spansOf(exact ? line : line.trim(), reading);
    const indent = exact && reading === 'marked' && place.reading === 'literal' ? (/^\s+/.exec(line)?.[0] ?? '') : '';
    this.#change(element, replacementsOf(exact ? marked : [{ text: held }], [{ text: indent }, ...spans], from));
  }

  #rewriteCell(cell: Element | undefined, old: string, text: string): void {
    if (this.#matcher.cellHolds(cell, text) && (old === text || !text.includes('*'))) return;
    const paragraphs = find(cell, 'p');
    if (!paragraphs[0]) throw refused(`"${text}" falls where the table has no cell, or a merged one covers it.`);
    const filled = paragraphs.filter((paragraph) => textIn(this.#dialect, paragraph).trim());
    if (filled.length > 1)
      this.replace(
        filled.map((paragraph) => this.#whole(paragraph)),
        text.replace(/<br\s*\/?>/gi, '\n'),
      );
    else this.#rewriteText({ ...this.#whole(filled[0] ?? paragraphs[0], old), reading: 'marked' }, text);
  }

  #rewriteRow({ element, from, line: oldLine }: Place, line: string): void {
    const cells = this.#dialect.columns(element).slice(from);
    const [old, fresh] = [splitRow(oldLine), splitRow(line)];
    for (let at = 0; at < Math.max(old.length, fresh.length); at++)
      this.#rewriteCell(cells[at], old[at] ?? '', fresh[at] ?? '');
  }

  #remove(place: Place): void {
    const { element } = place;
    const { before, after } = this.#edges(place);
    const isLast = !element.parent?.children.findLast(
      (each) => each !== element && each.name === element.name && !this.#removed.has(each),
    );
    const isRowElement = element.name === 'tr';
    const stays = before || after || isLast || (!isRowElement && find(element, ...ANCHORED).length > 0);
    if (!stays) this.#removed.add(element);
    if (!stays && !this.#dialect.strike) {
      this.#splices.push([element, replacing(element, '')]);
      return;
    }
    for (const { element: paragraph, from, to } of isRowElement
      ? find(element, 'p').map((each) => this.#whole(each))
      : [place])
      if (to > from) this.#change(paragraph, [{ from, to, spans: [] }]);
    if (!stays) for (const splice of this.#dialect.strike?.(element) ?? []) this.#splices.push([element, splice]);
  }

  #newRow(model: Element, line: string): string {
    const cells = this.#dialect.columns(model);
    const texts = splitRow(line);
    const lost = texts.find((text, at) => text && !cells[at]);
    if (lost) throw refused(`"${lost}" falls where the table has no cell, or a merged one covers it.`);
    const columns = new Map(cells.map((cell, at) => [cell, at]));
    const splices = find(model, 'tc').flatMap((cell) =>
      find(cell, 'p', 'tbl').map((old, at) => {
        const spans = spansOf(texts[columns.get(cell) ?? -1] ?? '', 'marked');
        return replacing(old, at === 0 ? this.#dialect.paragraph(old, spans) : '');
      }),
    );
    const xml = spliced(model.source, splices, model.start, model.end);
    return this.#dialect.row?.(model, xml) ?? xml;
  }

  /** The nearest paragraph of each kind that has text, looking back first. */
  #modelsFor(beside: Element): Map<string, Element> {
    let models = this.#models.get(beside);
    if (models) return models;
    models = new Map();
    const siblings = beside.parent?.children ?? [];
    const at = siblings.indexOf(beside) + 1;
    for (const each of [...siblings.slice(0, at).reverse(), ...siblings.slice(at)]) {
      const kind = each.name === 'p' ? this.#kindOf(each) : undefined;
      if (kind !== undefined && !models.has(kind)) models.set(kind, each);
    }
    this.#models.set(beside, models);
    return models;
  }

  #kindOf(paragraph: Element): string | undefined {
    if (!this.#kinds.has(paragraph))
      this.#kinds.set(paragraph, textIn(this.#dialect, paragraph).trim() ? this.#dialect.kind(paragraph) : undefined);
    return this.#kinds.get(paragraph);
  }

  /** A new paragraph looks like the nearest one of its kind: a heading like a heading, an item like an item. */
  #newParagraph(beside: Element, line: string): string {
    const models = this.#modelsFor(beside);
    const kind = kindOf(line);
    const model =
      models.get(kind) ?? models.get('') ?? [...models.values()][0] ?? find(rootOf(beside), 'p')[0] ?? beside;
    // A bullet or a number that the model's text holds is typed, and one that it lacks is automatic.
    const held = textIn(this.#dialect, model);
    const numbered = this.#dialect.kind(model) !== '' && wordsOf(held, 'labelled') === wordsOf(held, 'marked');
    const spans: Span[] = spansOf(line, numbered ? 'labelled' : 'marked');
    return this.#dialect.paragraph(
      model,
      kind.startsWith('#') && !models.has(kind) ? spans.map((span) => ({ ...span, bold: true })) : spans,
    );
  }

  #add(line: string, place: Place, side: 'before' | 'after'): void {
    if (this.#edges(place)[side])
      throw refused(`to add lines, old_string must reach the ${side === 'after' ? 'end' : 'start'} of its paragraph.`);
    const table = tableAt(line);
    const isNewRow = isRow(line) && !table;
    let beside = place.element;
    if (isNewRow && beside.name !== 'tr') throw refused('a new table needs a |---| row under its header.');
    // A paragraph next to a row goes next to its table, or to what holds the table where that is no place for one.
    if (!isNewRow)
      while (beside.name !== 'p' && beside.parent && !beside.parent.children.some(({ name }) => name === 'p'))
        beside = beside.parent;
    const xml = table
      ? this.#newTable(beside, table)
      : isNewRow
        ? this.#newRow(beside, line)
        : this.#newParagraph(beside, line);
    if (!beside.parent) throw refused('there is no place for a paragraph beside that table.');
    this.#splices.push([beside, inserting(side === 'after' ? beside.end : beside.start, xml)]);
  }

  #newTable(beside: Element, table: Table): string {
    if (!this.#dialect.table)
      throw refused('a new table goes on a new slide. Put a # heading above it, after the old text.');
    if (!/^(body|sec|sdtContent)$/.test(beside.parent?.name ?? ''))
      throw refused('a new table goes beside a paragraph of the body, not into a cell, a box or a margin.');
    return this.#dialect.table(beside, table);
  }

  /** Adds lines and tables after `last`, a paragraph or a table. */
  append(last: Element, text: string): void {
    for (const line of linesAndTables(text, [])) this.#add(line, this.#whole(last), 'after');
  }

  replace(places: Place[], text: string): void {
    const [first] = places as [Place];
    const lines = linesAndTables(
      text,
      places.map(({ line }) => line),
    );
    const inOneParagraph = places.length === 1 && first.element.name === 'p';
    if (inOneParagraph && (first.line.includes('\n') || (lines.length === 0 && text))) {
      this.#rewriteText(first, text);
      return;
    }
    let previous: Place | undefined;
    for (const [place, line] of aligned(places, lines)) {
      if (!place) this.#add(line ?? '', previous ?? first, previous ? 'after' : 'before');
      else if (line === undefined) this.#remove(place);
      else if (tableAt(line)) {
        this.#add(line, place, 'after');
        this.#remove(place);
      } else if (place.element.name === 'p') this.#rewriteText(place, line);
      else if (line.includes('|')) this.#rewriteRow(place, line);
      else throw refused('a table row can only be replaced by a row, such as `| a | b |`.');
      previous = place ?? previous;
    }
  }

  /** The splices that fall in the part whose root is given. */
  splicesIn(root: Element): Splice[] {
    const rewritten = [...this.#replacements].flatMap(([paragraph, replacements]) =>
      rootOf(paragraph) === root ? rewriteParagraph(this.#dialect, paragraph, replacements) : [],
    );
    return [...rewritten, ...this.#splices.flatMap(([element, splice]) => (rootOf(element) === root ? [splice] : []))];
  }
}

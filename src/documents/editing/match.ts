import { splitRow } from '../markdown/table.ts';
import { type Element, find } from '../package/xml.ts';
import { type Dialect, textIn } from './dialect.ts';
import { folded, isRow, linesOf, READINGS, type Reading, wordsOf } from './lines.ts';

/** Where one line of `old_string` stands: `from` and `to` count a paragraph's characters, or a row's columns. */
export interface Place {
  line: string;
  element: Element;
  from: number;
  to: number;
  reading: Reading;
}

/** The paragraphs and rows under `root`, in runs that follow one another: the body's, each cell's, each text box's. */
function flowsOf(root: Element): Element[][] {
  const flows: Element[][] = [[]];
  const visit = (parent: Element, flow: Element[]) => {
    for (const element of parent.children) {
      if (element.name === 'Fallback') continue;
      if (element.name === 'p' || element.name === 'tr') flow.push(element);
      const inner = element.name === 'tc' || element.name === 'txbxContent' ? [] : flow;
      if (inner !== flow) flows.push(inner);
      visit(element, inner);
    }
  };
  visit(root, flows[0] ?? []);
  return flows;
}

const squeezed = (text: string): string => folded(text).replace(/[\s*]+/g, '');

export class Matcher {
  readonly #dialect: Dialect;
  readonly #flows: Element[][];
  readonly #texts = new Map<Element, string>();
  readonly #words = new Map<string, string>();

  constructor(dialect: Dialect, roots: Element[]) {
    this.#dialect = dialect;
    this.#flows = roots.flatMap(flowsOf);
    for (const element of this.#flows.flat())
      if (element.name === 'p') this.#texts.set(element, folded(textIn(dialect, element)));
  }

  /** The text of each paragraph, for suggesting what was meant. */
  get texts(): string[] {
    return [...this.#texts.values()];
  }

  #wordsOf(line: string, reading: Reading): string {
    const key = `${reading} ${line}`;
    const words = this.#words.get(key) ?? folded(wordsOf(line, reading));
    this.#words.set(key, words);
    return words;
  }

  /** Whether a line of Markdown says what the cell holds. */
  cellHolds(cell: Element | undefined, written: string): boolean {
    const held = squeezed(
      find(cell, 'p')
        .map((paragraph) => this.#texts.get(paragraph))
        .join(''),
    );
    const lines = written.split(/<br\s*\/?>/i);
    return READINGS.some((reading) => squeezed(lines.map((line) => this.#wordsOf(line, reading)).join('')) === held);
  }

  #inRow(line: string, element: Element): Place | undefined {
    if (!line.includes('|')) return;
    const written = splitRow(line);
    const cells = this.#dialect.columns(element);
    const from = cells.findIndex(
      (_, first) => (first === 0 || written[0]) && written.every((text, at) => this.cellHolds(cells[first + at], text)),
    );
    return from < 0 ? undefined : { line, element, from, to: from + written.length, reading: 'marked' };
  }

  /** A line that another follows must run to its paragraph's end, and one that follows another from its start. */
  #inParagraph(line: string, element: Element, first: boolean, last: boolean): Place | undefined {
    const text = this.#texts.get(element) ?? '';
    for (const reading of READINGS) {
      const words = this.#wordsOf(line, reading).trim();
      const from = first ? text.lastIndexOf(words) : text.indexOf(words);
      const to = from + words.length;
      if (words && from >= 0 && (first || !text.slice(0, from).trim()) && (last || !text.slice(to).trim()))
        return { line, element, from, to, reading };
    }
  }

  #within(line: string, reading: Reading): Place[][] {
    const words = this.#wordsOf(line, reading);
    const kinded = (element: Element) => reading !== 'labelled' || this.#dialect.kind(element) !== '';
    const matches: Place[][] = [];
    for (const [element, text] of words.trim() ? this.#texts : [])
      for (let from = text.indexOf(words); from >= 0; from = text.indexOf(words, from + words.length))
        if (kinded(element)) matches.push([{ line, element, from, to: from + words.length, reading }]);
    // A heading's marks tell it from the same words in the body or the contents.
    const headings = matches.filter(([place]) => place && line.startsWith(`${this.#dialect.kind(place.element)} `));
    return line.startsWith('#') && headings.length > 0 ? headings : matches;
  }

  #across(lines: string[], flow: Element[]): Place[][] {
    const units = flow.filter((element) => element.name === 'tr' || this.#texts.get(element)?.trim());
    const matches: Place[][] = [];
    for (let start = 0; start + lines.length <= units.length; start++) {
      const places: Place[] = [];
      for (const [at, line] of lines.entries()) {
        const element = units[start + at] as Element;
        const place =
          element.name === 'tr'
            ? this.#inRow(line, element)
            : this.#inParagraph(line, element, at === 0, at === lines.length - 1);
        if (!place) break;
        places.push(place);
      }
      if (places.length < lines.length) continue;
      matches.push(places);
      start += lines.length - 1;
    }
    return matches;
  }

  /** Each match, as the places of its lines. The plainest reading that matches anywhere is the only one used. */
  find(old: string): Place[][] {
    const text = old.replace(/^[\r\n]+|[\r\n]+$/g, '');
    for (const reading of isRow(text) ? READINGS.slice(0, 1) : READINGS) {
      const matches = this.#within(text, reading);
      if (matches.length > 0) return matches;
    }
    const lines = linesOf(text);
    const spansUnits = lines.length > 1 || lines[0]?.includes('|');
    return spansUnits ? this.#flows.flatMap((flow) => this.#across(lines, flow)) : [];
  }
}

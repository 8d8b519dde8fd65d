import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { type Dialect, mainRun, type Piece, type Segment, survivors } from '../editing/dialect.ts';
import { editText } from '../editing/edit-text.ts';
import type { DocumentEdit, Edited } from '../format.ts';
import { plainText, type Span } from '../markdown/print.ts';
import type { Table } from '../markdown/table.ts';
import { relatedParts } from '../package/relationships.ts';
import {
  appending,
  child,
  type Element,
  find,
  inserting,
  outerXml,
  parseXml,
  prefixOf,
  replacing,
  type Splice,
  spliced,
  startTag,
  textOf,
  withAttribute,
} from '../package/xml.ts';
import { tableXml } from './body.ts';
import { CHARACTERS, columnsOf, openDocx, STORIES } from './open.ts';
import { styleAdder, textArea } from './page.ts';
import { runContent } from './runs.ts';
import type { Styles } from './styles.ts';

const AUTHOR = 'AX Copilot';
const UNSEEN = ['pPr', 'del', 'moveFrom', 'p', 'drawing', 'pict', 'object'];

export function piecesOf(paragraph: Element): Piece[] {
  return find(paragraph, 'r', ...UNSEEN).flatMap((run) =>
    (run.name === 'r' ? run.children : []).flatMap((each) => {
      // A page break is left out, so that no edit of the words around it can remove it.
      const text = each.name === 't' ? textOf(each) : /type=/.test(startTag(each)) ? '' : CHARACTERS[each.name];
      return text ? [{ text, start: each.start, end: each.end, run }] : [];
    }),
  );
}

/** Run properties like `model`, with the span's bold and italics, in the order that the schema fixes. */
function runProperties(model: Element | undefined, { bold, italic }: Span): string {
  const own = (model?.children ?? []).filter(({ name }) => !['ins', 'del', 'rPrChange'].includes(name));
  const named = (...names: string[]) =>
    own
      .filter(({ name }) => names.includes(name))
      .map(outerXml)
      .join('');
  const toggle = (name: string, on: boolean | undefined) =>
    on === undefined ? named(name) : on ? `<w:${name}/>` : named(name) && `<w:${name} w:val="0"/>`;
  const rest = own
    .filter(({ name }) => !['rStyle', 'rFonts', 'b', 'bCs', 'i'].includes(name))
    .map(outerXml)
    .join('');
  const inner = named('rStyle', 'rFonts') + toggle('b', bold) + named('bCs') + toggle('i', italic) + rest;
  return inner && `<w:rPr>${inner}</w:rPr>`;
}

/** Puts `mark` first among the properties at `path`, making those that are missing. */
function marking(holder: Element, [name, ...deeper]: string[], mark: string): Splice {
  const wrapped = (names: string[]) => names.reduceRight((inner, each) => `<w:${each}>${inner}</w:${each}>`, mark);
  const found = name ? child(holder, name) : undefined;
  if (found) return marking(found, deeper, mark);
  const text = wrapped(name ? [name, ...deeper] : []);
  const goesLast = holder.name === 'pPr' || holder.name === 'trPr' || holder.children.length === 0;
  return goesLast ? appending(holder, text) : inserting(child(holder, 'tblPrEx')?.end ?? holder.innerStart, text);
}

class WordDialect implements Dialect {
  readonly pieces = piecesOf;
  readonly columns = columnsOf;
  readonly strike?: (element: Element) => Splice[];
  readonly #styles: Styles;
  readonly #style: (name: string) => string;
  readonly #tracked: boolean;
  #lastId: number;

  constructor(styles: Styles, style: (name: string) => string, tracked: boolean, lastId: number) {
    this.#styles = styles;
    this.#style = style;
    this.#tracked = tracked;
    this.#lastId = lastId;
    if (tracked) this.strike = (element) => [this.#markWhole(element, 'del')];
  }

  #signature(): string {
    return `w:id="${++this.#lastId}" w:author="${AUTHOR}" w:date="${new Date().toISOString().slice(0, 19)}Z"`;
  }

  #markWhole(element: Element, change: 'ins' | 'del'): Splice {
    return marking(element, element.name === 'tr' ? ['trPr'] : ['pPr', 'rPr'], `<w:${change} ${this.#signature()}/>`);
  }

  #run(model: Element | undefined, segment: Segment): string {
    const run = `<w:r>${runProperties(model, segment)}${runContent(segment.text, segment.fate === 'removed' ? 'delText' : 't')}</w:r>`;
    if (!this.#tracked || segment.fate === 'kept') return run;
    const tag = segment.fate === 'added' ? 'ins' : 'del';
    return `<w:${tag} ${this.#signature()}>${run}</w:${tag}>`;
  }

  #added(model: Element | undefined, spans: Span[]): string {
    return spans.map((span) => (span.text ? this.#run(model, { ...span, fate: 'added' }) : '')).join('');
  }

  rewrite({ run }: Piece, all: Segment[]): string {
    const segments = this.#tracked ? all : survivors(all);
    const properties = child(run, 'rPr');
    const keepsLook = (segment: Segment) =>
      runProperties(properties, segment) === runProperties(properties, { text: '' });
    if (!this.#tracked && segments.every(keepsLook)) return runContent(plainText(segments));
    const outer = this.#tracked && run.parent?.name === 'ins' ? run.parent : undefined;
    const runs = segments.map((segment) => {
      const xml = this.#run(properties, segment);
      // One insertion cannot stand inside another, so the earlier one is closed around ours.
      return outer && segment.fate === 'added'
        ? `</w:ins>${xml}${withAttribute(startTag(outer), 'id', ++this.#lastId)}`
        : xml;
    });
    return `</w:r>${runs.join('')}<w:r>${outerXml(properties)}`;
  }

  fill(paragraph: Element, spans: Span[]): Splice[] {
    return [appending(paragraph, this.#added(child(paragraph, 'pPr', 'rPr'), spans))];
  }

  paragraph(model: Element, spans: Span[]): string {
    const own = child(model, 'pPr');
    const kept = (own?.children ?? []).filter(
      ({ name }) => !['sectPr', 'pPrChange', 'rPr', 'pageBreakBefore'].includes(name),
    );
    const mark = this.#tracked ? `<w:rPr><w:ins ${this.#signature()}/></w:rPr>` : '';
    const look = child(mainRun(piecesOf(model)), 'rPr') ?? child(own, 'rPr');
    return `<w:p><w:pPr>${kept.map(outerXml).join('')}${mark}</w:pPr>${this.#added(look, spans)}</w:p>`;
  }

  row(_: Element, xml: string): string {
    const row = parseXml(xml.replace(/ w14:(paraId|textId)="\w*"|<w:tblHeader\b[^>]*>/g, ''), 'the new row');
    return this.#tracked ? spliced(row.source, [this.#markWhole(row, 'ins')]) : row.source;
  }

  table(beside: Element, table: Table): string {
    const section = find(beside.parent, 'sectPr').find(({ start }) => start > beside.start);
    const xml = tableXml({ style: this.#style, ...textArea(section) }, table, (spans) => this.#added(undefined, spans));
    // Word joins two tables that touch.
    const root = parseXml(
      `<new>${beside.name === 'tbl' ? '<w:p><w:pPr></w:pPr></w:p>' : ''}${xml}</new>`,
      'the new table',
    );
    const marks = this.#tracked
      ? [...find(root, 'tr'), ...find(root, 'p')].map((each) => this.#markWhole(each, 'ins'))
      : [];
    return spliced(root.source, marks, root.innerStart, root.innerEnd);
  }

  /** A content control that was showing its prompt now holds real text. */
  touch(paragraph: Element): Splice[] {
    const controls = [
      ...find(paragraph, 'sdt'),
      ...(paragraph.parent?.children.length === 1 && paragraph.parent.parent ? [paragraph.parent.parent] : []),
    ];
    const prompts = controls.flatMap((control) => child(control, 'sdtPr', 'showingPlcHdr') ?? []);
    return prompts.length === 1 ? prompts.map((prompt) => replacing(prompt, '')) : [];
  }

  kind(paragraph: Element): string {
    const listed = Number(this.#styles.property(paragraph, 'numPr', 'numId')) > 0;
    return '#'.repeat(this.#styles.headingLevel(paragraph)) || (listed ? '-' : '');
  }
}

/** Splitting a run at its edge leaves an empty half. */
const EMPTY_RUN = /<w:r(?: [^>]*[^/])?>(?:<w:rPr>(?:<[^>]*\/>)*<\/w:rPr>)?<\/w:r>/g;

export async function edit(bytes: Bytes, change: DocumentEdit): Promise<Edited> {
  const { archive, main, styles } = await openDocx(bytes);
  if (prefixOf(main.root) !== 'w:')
    throw new Failure('failed', 'its XML is not laid out as Word lays it out. Save it in Word first.');
  const parts = [main, ...(await relatedParts(archive, main, ...STORIES))];
  const ids = parts.flatMap(({ root }) => root.source.match(/(?<= w:id=")\d{1,9}(?=")/g) ?? []);
  const lastId = ids.reduce((most, id) => Math.max(most, Number(id)), 0);
  const body = child(main.root, 'body');
  const adder = await styleAdder(archive, main, styles, child(body, 'sectPr'));
  const dialect = new WordDialect(styles, adder.style, change.track_changes ?? false, lastId);
  const { changed, summary } = editText(dialect, parts, change, body);
  adder.save();
  for (const { name, root } of parts) {
    const xml = changed.get(name);
    if (xml) archive.put(name, root.source.search(EMPTY_RUN) < 0 ? xml.replace(EMPTY_RUN, '') : xml);
  }
  return { bytes: archive.save(), summary };
}

import { LIMITS } from '../../agent/limits.ts';
import { damaged, tooDeep } from '../refusal.ts';

/**
 * An element that remembers where it stands in its source, so that an edit can splice the text and leave all the rest
 * as it was. Names are local: office formats are told apart by structure, and their prefixes vary by producer.
 */
export interface Element {
  name: string;
  source: string;
  start: number;
  /** Just after the start tag, and just before the end tag. Both equal `end` in an empty-element tag. */
  innerStart: number;
  innerEnd: number;
  end: number;
  parent: Element | undefined;
  children: Element[];
}

export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

const TAG = /<(?:[^\s/>:]+:)?([^\s/>]+)(?:[^>"']|"[^"]*"|'[^']*')*>/y;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function endOfNonElement(source: string, at: number): number {
  const closer = source.startsWith('<!--', at) ? '-->' : source.startsWith('<![CDATA[', at) ? ']]>' : '>';
  const found = source.indexOf(closer, at);
  return found < 0 ? source.length : found + closer.length;
}

/** Returns the root element. No DTD is read, so no entity but the standard ones is ever expanded. */
export function parseXml(source: string, part: string): Element {
  const open: Element[] = [];
  for (let at = source.indexOf('<'); at >= 0; at = source.indexOf('<', at)) {
    const mark = source[at + 1];
    if (mark === '?' || mark === '!') {
      at = endOfNonElement(source, at);
      continue;
    }
    if (mark === '/') {
      const element = open.pop();
      const end = source.indexOf('>', at) + 1;
      if (
        !element ||
        !end ||
        !source
          .slice(at, end - 1)
          .trimEnd()
          .endsWith(element.name)
      )
        break;
      element.innerEnd = at;
      element.end = at = end;
      if (open.length === 0) return element;
      continue;
    }
    TAG.lastIndex = at;
    const name = TAG.exec(source)?.[1];
    if (!name) break;
    if (open.length > LIMITS.documentNesting) throw tooDeep();
    const end = TAG.lastIndex;
    const parent = open.at(-1);
    const element: Element = { name, source, start: at, innerStart: end, innerEnd: end, end, parent, children: [] };
    parent?.children.push(element);
    if (source[end - 2] !== '/') open.push(element);
    else if (!parent) return element;
    at = end;
  }
  throw damaged(`${part} is not well-formed XML`);
}

/** Line ends are read as XML has them read: Excel saves a cell's line feed as a carriage return and a line feed. */
export function unescapeXml(xml: string): string {
  const text = xml.includes('\r') ? xml.replace(/\r\n?/g, '\n') : xml;
  if (!text.includes('&') && !text.includes('<')) return text;
  return text.replace(/<!\[CDATA\[(.*?)\]\]>|<!--.*?-->|&#(x?[\da-fA-F]{1,7});|&(\w+);/gs, (all, data, code, name) => {
    if (code) return String.fromCodePoint(Math.min(Number(`0${code}`) || 0xfffd, 0x10ffff));
    return name ? (ENTITIES[name] ?? all) : (data ?? '');
  });
}

/** Also drops what XML cannot hold: control characters and lone surrogates. */
export function escapeXml(text: string): string {
  return text
    .replace(/[\v\f]/g, ' ')
    .replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;');
}

const patterns = new Map<string, RegExp>();

/** `val` matches with or without a prefix, and `:id` only with one. */
function attributePattern(name: string): RegExp {
  let pattern = patterns.get(name);
  if (!pattern) {
    pattern = new RegExp(
      `\\s(${name.startsWith(':') ? '[\\w.-]+' : '(?:[\\w.-]+:)?'}${name})\\s*=\\s*(?:"([^"]*)"|'([^']*)')`,
    );
    patterns.set(name, pattern);
  }
  return pattern;
}

export const startTag = (element: Element): string => element.source.slice(element.start, element.innerStart);

export function attribute(element: Element | undefined, name: string): string | undefined {
  const found = element && attributePattern(name).exec(startTag(element));
  return found ? unescapeXml(found[2] ?? found[3] ?? '') : undefined;
}

/** A start tag with one attribute set, or removed. */
export function withAttribute(tag: string, name: string, value: string | number | undefined): string {
  const pattern = attributePattern(name);
  const spelled = (as: string) => (value === undefined ? '' : ` ${as}="${escapeXml(String(value))}"`);
  return pattern.test(tag)
    ? tag.replace(pattern, (_, as: string) => spelled(as))
    : tag.replace(/\s*(\/?>)$/, (_, close: string) => spelled(name) + close);
}

/** Follows a path of names down from `element`, by the first child that has each. */
export function child(element: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((parent, name) => parent?.children.find((each) => each.name === name), element);
}

export const children = (element: Element | undefined, name: string): Element[] =>
  element?.children.filter((each) => each.name === name) ?? [];

/** The outermost elements under `element` that have one of the names, in order. Markup's fallback copies are left out. */
export function find(element: Element | undefined, ...names: string[]): Element[] {
  const found: Element[] = [];
  const visit = (parent: Element) => {
    for (const each of parent.children) {
      if (names.includes(each.name)) found.push(each);
      else if (each.name !== 'Fallback') visit(each);
    }
  };
  if (element) visit(element);
  return found;
}

export const innerXml = (element: Element | undefined): string =>
  element?.source.slice(element.innerStart, element.innerEnd) ?? '';

export const outerXml = (element: Element | undefined): string =>
  element?.source.slice(element.start, element.end) ?? '';

export const textOf = (element: Element | undefined): string => unescapeXml(innerXml(element));

/** The prefix with its colon, or nothing. */
export const prefixOf = (element: Element): string => /^<([^\s/>:]+:)/.exec(startTag(element))?.[1] ?? '';

/** The element with other content, and optionally another start tag. */
export const withContent = (element: Element, content: string, tag = startTag(element)): string =>
  `${tag.replace(/\s*\/>$/, '>')}${content}</${prefixOf(element)}${element.name}>`;

export interface Splice {
  start: number;
  end: number;
  text: string;
}

export const replacing = ({ start, end }: Element, text: string): Splice => ({ start, end, text });
export const inserting = (at: number, text: string): Splice => ({ start: at, end: at, text });

export const appending = (element: Element, text: string): Splice =>
  element.innerEnd === element.end ? replacing(element, withContent(element, text)) : inserting(element.innerEnd, text);

/** The source between `start` and `end`, with splices that do not overlap. Insertions at one place keep their order. */
export function spliced(source: string, splices: Splice[], start = 0, end = source.length): string {
  let result = '';
  let at = start;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < at) throw new Error('two changes overlap. Make them one at a time.');
    result += source.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + source.slice(at, end);
}

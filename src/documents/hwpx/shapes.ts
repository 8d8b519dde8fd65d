import { COLOURS } from '../look.ts';
import type { Alignment } from '../markdown/table.ts';
import {
  attribute,
  child,
  type Element,
  find,
  innerXml,
  outerXml,
  replacing,
  type Splice,
  startTag,
  withAttribute,
  withContent,
} from '../package/xml.ts';
import { damaged } from '../refusal.ts';
import { tag, units } from './text.ts';

export const SCRIPTS = ['hangul', 'latin', 'hanja', 'japanese', 'other', 'symbol', 'user'];

/** Lengths are in points. */
export interface ParagraphLook {
  alignment?: Alignment;
  left?: number;
  hanging?: number;
  before?: number;
  after?: number;
  keepWithNext?: boolean;
  spacing?: number;
}

export interface CharacterLook {
  size?: number;
  colour?: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
}

const forScripts = (name: string, value: number) =>
  tag(`hh:${name}`, Object.fromEntries(SCRIPTS.map((script) => [script, value])));

export function characterShapeXml(
  id: number,
  { size = 10.5, colour = '000000', bold, italic, strike }: CharacterLook = {},
  fonts = forScripts('fontRef', 0),
): string {
  const parts = [
    fonts + forScripts('ratio', 100) + forScripts('spacing', 0) + forScripts('relSz', 100) + forScripts('offset', 0),
    italic ? '<hh:italic/>' : '',
    bold ? '<hh:bold/>' : '',
    tag('hh:underline', { type: 'NONE', shape: 'SOLID', color: '#000000' }),
    tag('hh:strikeout', { shape: strike ? 'SOLID' : 'NONE', color: '#000000' }),
    tag('hh:outline', { type: 'NONE' }),
    tag('hh:shadow', { type: 'NONE', color: '#C0C0C0', offsetX: 10, offsetY: 10 }),
  ];
  return tag(
    'hh:charPr',
    {
      id,
      height: units(size),
      textColor: `#${colour}`,
      shadeColor: 'none',
      useFontSpace: 0,
      useKerning: 0,
      symMark: 'NONE',
      borderFillIDRef: 1,
    },
    parts.join(''),
  );
}

export function paragraphShapeXml(
  id: number,
  { alignment = 'left', left = 0, hanging = 0, before = 0, after = 0, keepWithNext, spacing = 160 }: ParagraphLook,
): string {
  const lengths = Object.entries({ intent: -hanging, left, right: 0, prev: before, next: after });
  const measures = (factor: number) =>
    tag(
      'hh:margin',
      {},
      lengths.map(([name, points]) => tag(`hc:${name}`, { value: units(points) * factor, unit: 'HWPUNIT' })).join(''),
    ) + tag('hh:lineSpacing', { type: 'PERCENT', value: spacing, unit: 'HWPUNIT' });
  // Older versions of Hangul read the default branch, whose lengths are doubled.
  const branches =
    tag('hp:case', { 'hp:required-namespace': 'http://www.hancom.co.kr/hwpml/2016/HwpUnitChar' }, measures(1)) +
    tag('hp:default', {}, measures(2));
  const parts = [
    tag('hh:align', { horizontal: alignment.toUpperCase(), vertical: 'BASELINE' }),
    tag('hh:heading', { type: 'NONE', idRef: 0, level: 0 }),
    tag('hh:breakSetting', {
      breakLatinWord: 'KEEP_WORD',
      breakNonLatinWord: 'BREAK_WORD',
      widowOrphan: 0,
      keepWithNext: keepWithNext ? 1 : 0,
      keepLines: 0,
      pageBreakBefore: 0,
      lineWrap: 'BREAK',
    }),
    tag('hh:autoSpacing', { eAsianEng: 0, eAsianNum: 0 }),
    tag('hp:switch', {}, branches),
    tag('hh:border', {
      borderFillIDRef: 1,
      offsetLeft: 0,
      offsetRight: 0,
      offsetTop: 0,
      offsetBottom: 0,
      connect: 0,
      ignoreMargin: 0,
    }),
  ];
  return tag(
    'hh:paraPr',
    { id, tabPrIDRef: 0, condense: 0, fontLineHeight: 0, snapToGrid: 1, suppressLineNumbers: 0, checked: 0 },
    parts.join(''),
  );
}

export function borderFillXml(id: number, { boxed, fill }: { boxed?: boolean; fill?: string }): string {
  const slashes = ['slash', 'backSlash'].map((name) => tag(`hh:${name}`, { type: 'NONE', Crooked: 0, isCounter: 0 }));
  const lines = ['left', 'right', 'top', 'bottom'].map((side) =>
    tag(`hh:${side}Border`, { type: boxed ? 'SOLID' : 'NONE', width: '0.12 mm', color: `#${COLOURS.muted}` }),
  );
  const diagonal = tag('hh:diagonal', { type: 'SOLID', width: '0.1 mm', color: '#000000' });
  const brush = fill
    ? tag('hc:fillBrush', {}, tag('hc:winBrush', { faceColor: `#${fill}`, hatchColor: '#000000', alpha: 0 }))
    : '';
  return tag(
    'hh:borderFill',
    { id, threeD: 0, shadow: 0, centerLine: 'NONE', breakCellSeparateLine: 0 },
    [...slashes, ...lines, diagonal, brush].join(''),
  );
}

/** The shapes that a document's text refers to by number. New ones go after the template's, in its body font. */
export class Shapes {
  readonly #header: Element;
  readonly #added = new Map<Element, string[]>();
  readonly #ids = new Map<string, number>();
  readonly #body: Element | undefined;

  constructor(header: Element) {
    this.#header = header;
    const normal = attribute(find(header, 'style')[0], 'charPrIDRef');
    this.#body = find(header, 'charPr').find((shape) => attribute(shape, 'id') === normal);
  }

  #add(listName: string, look: unknown, make: (id: number) => string): number {
    const key = `${listName} ${JSON.stringify(look)}`;
    const known = this.#ids.get(key);
    if (known !== undefined) return known;
    const list = child(this.#header, 'refList', listName);
    if (!list) throw damaged(`the template has no ${listName}`);
    const added = this.#added.get(list) ?? [];
    const id = Math.max(-1, ...list.children.map((each) => Number(attribute(each, 'id')))) + 1 + added.length;
    this.#added.set(list, [...added, make(id)]);
    this.#ids.set(key, id);
    return id;
  }

  get bodySize(): number {
    return Number(attribute(this.#body, 'height') ?? 1000) / 100;
  }

  character(look: CharacterLook): number {
    const fonts = outerXml(child(this.#body, 'fontRef')) || undefined;
    return this.#add('charProperties', look, (id) => characterShapeXml(id, { size: this.bodySize, ...look }, fonts));
  }

  paragraph(look: ParagraphLook): number {
    return this.#add('paraProperties', look, (id) => paragraphShapeXml(id, look));
  }

  cell(fill?: string): number {
    return this.#add('borderFills', fill, (id) => borderFillXml(id, { boxed: true, fill }));
  }

  /** The template's style of this name, or else a new one with these looks. */
  style(
    name: string,
    paragraph: ParagraphLook,
    character: CharacterLook,
  ): { id: string | number; paragraph: string | number; character: string | number } {
    const own = find(this.#header, 'style').find((style) => attribute(style, 'name') === name);
    if (own)
      return {
        id: attribute(own, 'id') ?? 0,
        paragraph: attribute(own, 'paraPrIDRef') ?? 0,
        character: attribute(own, 'charPrIDRef') ?? 0,
      };
    const shapes = { paragraph: this.paragraph(paragraph), character: this.character(character) };
    const about = {
      type: 'PARA',
      name,
      engName: '',
      paraPrIDRef: shapes.paragraph,
      charPrIDRef: shapes.character,
      nextStyleIDRef: 0,
      langID: 1042,
      lockForm: 0,
    };
    return { id: this.#add('styles', name, (id) => tag('hh:style', { id, ...about })), ...shapes };
  }

  splices(): Splice[] {
    return [...this.#added].map(([list, added]) =>
      replacing(
        list,
        withContent(
          list,
          innerXml(list) + added.join(''),
          withAttribute(startTag(list), 'itemCnt', list.children.length + added.length),
        ),
      ),
    );
  }
}

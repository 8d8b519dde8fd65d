import { COLOURS, FONT } from '../look.ts';
import { NAMESPACES } from '../package/builder.ts';
import {
  attribute,
  child,
  type Element,
  outerXml,
  parseXml,
  prefixOf,
  replacing,
  type Splice,
  spliced,
  startTag,
  withAttribute,
  withContent,
  XML_HEAD,
} from '../package/xml.ts';
import { damaged } from '../refusal.ts';

/** The cell formats of a new workbook, by their place in it. */
export const STYLE = {
  plain: 0,
  header: 1,
  body: 2,
  bold: 3,
  total: 4,
  wrapped: 5,
  text: 6,
  boldText: 7,
  totalText: 8,
} as const;

const list = (name: string, items: string[]): string => `<${name} count="${items.length}">${items.join('')}</${name}>`;
const font = (bold: boolean, colour: string) =>
  `<font>${bold ? '<b/>' : ''}<sz val="10"/><color rgb="FF${colour}"/><name val="${FONT}"/></font>`;
const fill = (colour: string) =>
  `<fill><patternFill patternType="solid"><fgColor rgb="FF${colour}"/></patternFill></fill>`;
const sides = ['left', 'right', 'top', 'bottom'];
const boxed = (fontId: number, fillId: number, alignment = '') =>
  `<xf numFmtId="0" fontId="${fontId}" fillId="${fillId}" borderId="1" xfId="0" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">` +
  `<alignment vertical="center"${alignment}/></xf>`;
/** Keeps text clear of the number in the cell to its left. */
const INDENTED = ' horizontal="left" indent="1"';
const PLAIN = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"';

export const BASE_STYLES = [
  `${XML_HEAD}<styleSheet xmlns="${NAMESPACES.x}">`,
  list('fonts', [font(false, '000000'), font(true, '000000'), font(true, 'FFFFFF')]),
  list('fills', [
    ...['none', 'gray125'].map((kind) => `<fill><patternFill patternType="${kind}"/></fill>`),
    fill(COLOURS.heading),
    fill(COLOURS.tint),
  ]),
  list('borders', [
    `<border>${sides.map((side) => `<${side}/>`).join('')}<diagonal/></border>`,
    `<border>${sides.map((side) => `<${side} style="thin"><color rgb="FF${COLOURS.line}"/></${side}>`).join('')}<diagonal/></border>`,
  ]),
  list('cellStyleXfs', [`${PLAIN}/>`]),
  list('cellXfs', [
    `${PLAIN} xfId="0"/>`,
    boxed(2, 2, ' horizontal="center" wrapText="1"'),
    boxed(0, 0),
    boxed(1, 0),
    boxed(1, 3),
    boxed(0, 0, `${INDENTED} wrapText="1"`),
    boxed(0, 0, INDENTED),
    boxed(1, 0, INDENTED),
    boxed(1, 3, INDENTED),
  ]),
  list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
  '</styleSheet>',
].join('');

/** Adds to a workbook's styles those of ours that it lacks. `ids` gives the place there of each `STYLE`. */
export function withHouseStyles(root: Element): { root: Element; ids: number[] } {
  const ours = parseXml(BASE_STYLES, 'styles');
  const splices: Splice[] = [];
  const merged = (name: string, spell: (item: Element) => string = outerXml) => {
    const held = child(root, name);
    if (!held) throw damaged(`its styles have no ${name}`);
    const items = held.children.map(outerXml);
    const places = (child(ours, name)?.children ?? []).map((item) => {
      const xml = spell(item).replace(/<\/?/g, `$&${prefixOf(root)}`);
      return items.includes(xml) ? items.indexOf(xml) : items.push(xml) - 1;
    });
    splices.push(
      replacing(held, withContent(held, items.join(''), withAttribute(startTag(held), 'count', items.length))),
    );
    return places;
  };
  const places = { fontId: merged('fonts'), fillId: merged('fills'), borderId: merged('borders') };
  const ids = merged('cellXfs', (style) =>
    Object.entries(places).reduce(
      (xml, [name, own]) => withAttribute(xml, name, own[Number(attribute(style, name))]),
      outerXml(style),
    ),
  );
  return { root: parseXml(spliced(root.source, splices), 'styles'), ids };
}

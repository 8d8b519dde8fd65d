import { COLOURS, FONT } from '../look.ts';
import { NAMESPACES } from '../package/builder.ts';
import { XML_HEAD } from '../package/xml.ts';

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

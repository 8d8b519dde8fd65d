import { COLOURS, FONT } from '../look.ts';
import { xmlns } from '../package/builder.ts';

interface StyleDefinition {
  type?: 'character' | 'table';
  /** The XML after the style's name and base. `width` is that of the text, in twips. */
  body(width: number): string;
}

const colour = (value: string) => `<w:color w:val="${value}"/>`;
const size = (points: number) => `<w:sz w:val="${points * 2}"/><w:szCs w:val="${points * 2}"/>`;
const spacing = (before: number, after: number, line = '') =>
  `<w:spacing w:before="${before * 20}" w:after="${after * 20}"${line && ` w:line="${line}" w:lineRule="auto"`}/>`;
export const border = (side: string, eighths = 4, value: string = COLOURS.line, space = 0): string =>
  `<w:${side} w:val="single" w:sz="${eighths}" w:space="${space}" w:color="${value}"/>`;
export const shading = (fill: string): string => `<w:shd w:val="clear" w:color="auto" w:fill="${fill}"/>`;
const paragraph = (properties: string, run = ''): StyleDefinition => ({
  body: () => `<w:qFormat/><w:pPr>${properties}</w:pPr><w:rPr>${run}</w:rPr>`,
});

const heading = (level: number, points: number): [string, StyleDefinition] => [
  `heading ${level}`,
  paragraph(
    `<w:keepNext/><w:keepLines/>${spacing(level === 1 ? 18 : 12, 5)}<w:outlineLvl w:val="${level - 1}"/>`,
    `<w:b/>${colour(COLOURS.heading)}${size(points)}`,
  ),
];

const contents = (level: number): [string, StyleDefinition] => [
  `toc ${level}`,
  {
    body: (width) =>
      `<w:pPr><w:tabs><w:tab w:val="right" w:leader="dot" w:pos="${width}"/></w:tabs>${spacing(0, 2)}<w:ind w:left="${(level - 1) * 280}"/></w:pPr>`,
  },
];

const margin = (side: string, twips: number) => `<w:${side} w:w="${twips}" w:type="dxa"/>`;
const TABLE =
  `<w:tblPr><w:tblBorders>${['top', 'left', 'bottom', 'right', 'insideH', 'insideV'].map((side) => border(side)).join('')}</w:tblBorders>` +
  `<w:tblCellMar>${margin('top', 50)}${margin('left', 110)}${margin('bottom', 50)}${margin('right', 110)}</w:tblCellMar></w:tblPr>` +
  `<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr><w:tcPr>${shading(COLOURS.tint)}</w:tcPr></w:tblStylePr>`;

/** By Word's own name, where it has one. A template's style of the same name is used instead. */
const DEFINITIONS = new Map<string, StyleDefinition>([
  ...[15, 12.5, 11, 10.5, 10.5, 10.5].map((points, at) => heading(at + 1, points)),
  ...[1, 2, 3].map(contents),
  [
    'Title',
    paragraph(
      `<w:keepNext/><w:pBdr>${border('bottom', 12, COLOURS.heading, 6)}</w:pBdr>${spacing(0, 8)}`,
      `<w:b/>${colour(COLOURS.heading)}${size(22)}`,
    ),
  ],
  ['Subtitle', paragraph(spacing(0, 3), colour(COLOURS.muted) + size(11))],
  ['TOC Heading', paragraph(`<w:keepNext/>${spacing(16, 6)}`, `<w:b/>${colour(COLOURS.heading)}${size(12.5)}`)],
  ['List Paragraph', paragraph(spacing(0, 3))],
  [
    'Quote',
    paragraph(
      `<w:pBdr>${border('left', 18, COLOURS.series[0], 8)}</w:pBdr>${spacing(6, 8)}<w:ind w:left="220"/>`,
      colour('4B5563'),
    ),
  ],
  ['Code', paragraph(shading('F3F4F6') + spacing(4, 8, '240'), size(9))],
  ['Table Text', paragraph(spacing(0, 0, '240'), size(9.5))],
  ['Table Total', paragraph(spacing(0, 0, '240'), `<w:b/>${size(9.5)}`)],
  ['Table Unit', paragraph(`<w:keepNext/>${spacing(0, 2)}<w:jc w:val="right"/>`, colour(COLOURS.muted) + size(9))],
  ['caption', paragraph(`${spacing(0, 10)}<w:jc w:val="center"/>`, colour(COLOURS.muted) + size(9))],
  ['header', paragraph(`${spacing(0, 0)}<w:jc w:val="right"/>`, colour(COLOURS.muted) + size(9))],
  ['footer', paragraph(`${spacing(0, 0)}<w:jc w:val="center"/>`, colour(COLOURS.muted) + size(9))],
  ['Hyperlink', { type: 'character', body: () => `<w:rPr>${colour(COLOURS.link)}<w:u w:val="single"/></w:rPr>` }],
  ['Report Table', { type: 'table', body: () => TABLE }],
]);

export function styleXml(name: string, id: string, normal: string | undefined, width: number): string {
  const { type = 'paragraph', body } = DEFINITIONS.get(name) as StyleDefinition;
  const base = type === 'paragraph' && normal ? `<w:basedOn w:val="${normal}"/>` : '';
  const next = normal && /^(heading|Title)/.test(name) ? `<w:next w:val="${normal}"/>` : '';
  return `<w:style w:type="${type}" w:styleId="${id}"><w:name w:val="${name}"/>${base}${next}${body(width)}</w:style>`;
}

export const BASE_STYLES =
  `<w:styles ${xmlns('w')}><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="${FONT}" w:eastAsia="${FONT}" w:hAnsi="${FONT}"/>` +
  `${size(10.5)}<w:lang w:val="en-US" w:eastAsia="ko-KR"/></w:rPr></w:rPrDefault>` +
  `<w:pPrDefault><w:pPr><w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/>${spacing(0, 7, '252')}</w:pPr></w:pPrDefault></w:docDefaults>` +
  '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style></w:styles>';

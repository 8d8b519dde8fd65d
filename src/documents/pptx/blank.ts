import type { Bytes } from '../../agent/ports/files.ts';
import { solidFill } from '../drawing/chart.ts';
import { type Box, emu, extentXml } from '../drawing/picture.ts';
import { COLOURS, FONT } from '../look.ts';
import { officeType, PackageBuilder, xmlns } from '../package/builder.ts';
import { DECK_NAMESPACES, deckType, shapeXml, slideNumberXml, themeFill, treeXml } from './shapes.ts';

const SLIDE = { width: 960, height: 540 };
const across = (y: number, height: number, x = 52): Box => ({ x, y, width: SLIDE.width - 2 * x, height });

const ACCENTS = COLOURS.series.map((_, at) => `accent${at + 1}`);
const COLOUR_MAP = `<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" ${[...ACCENTS, 'hlink', 'folHlink'].map((name) => `${name}="${name}"`).join(' ')}/>`;

function addTheme(builder: PackageBuilder, owner: string): string {
  const accents = Object.fromEntries(ACCENTS.map((name, at) => [name, COLOURS.series[at]]));
  const colours = {
    dk1: COLOURS.text,
    lt1: 'FFFFFF',
    dk2: COLOURS.heading,
    lt2: COLOURS.tint,
    ...accents,
    hlink: COLOURS.link,
    folHlink: COLOURS.muted,
  };
  const scheme = Object.entries(colours).map(([name, value]) => `<a:${name}><a:srgbClr val="${value}"/></a:${name}>`);
  const faces = `<a:latin typeface="${FONT}"/><a:ea typeface="${FONT}"/><a:cs typeface=""/>`;
  const thrice = (list: string, item: string) => `<a:${list}>${item.repeat(3)}</a:${list}>`;
  const fill = themeFill('phClr');
  const xml =
    `<a:theme ${xmlns('a')} name="Report"><a:themeElements><a:clrScheme name="Report">${scheme.join('')}</a:clrScheme>` +
    `<a:fontScheme name="Report"><a:majorFont>${faces}</a:majorFont><a:minorFont>${faces}</a:minorFont></a:fontScheme>` +
    `<a:fmtScheme name="Report">${thrice('fillStyleLst', fill)}${thrice('lnStyleLst', `<a:ln w="9525">${fill}</a:ln>`)}` +
    `${thrice('effectStyleLst', '<a:effectStyle><a:effectLst/></a:effectStyle>')}${thrice('bgFillStyleLst', fill)}</a:fmtScheme></a:themeElements></a:theme>`;
  const part = builder.add('ppt/theme/theme#.xml', officeType('theme'), xml);
  builder.relate(owner, 'theme', part);
  return part;
}

const font = (size: number, fill: string, family = 'mn') =>
  `<a:defRPr sz="${size * 100}"${family === 'mj' ? ' b="1"' : ''}>${fill}<a:latin typeface="+${family}-lt"/><a:ea typeface="+${family}-ea"/></a:defRPr>`;

function placeholder(
  name: string,
  attributes: string,
  box?: Box,
  { anchor = '', style = '', text = `<a:p><a:r><a:t>${name}</a:t></a:r></a:p>` } = {},
) {
  return shapeXml({
    name,
    placeholder: attributes,
    box,
    text: `<a:bodyPr${anchor && ` anchor="${anchor}"`}/><a:lstStyle>${style}</a:lstStyle>${text}`,
  });
}

const bar = (box: Box, colour: string) => shapeXml({ name: 'Bar', box, fill: themeFill(colour) });
const plainLevel = (run: string, align = 'l') =>
  `<a:lvl1pPr marL="0" indent="0" algn="${align}"><a:buNone/>${run}</a:lvl1pPr>`;

function masterXml(layoutIds: string[]): string {
  const small = font(11, solidFill(COLOURS.muted));
  const shapes = [
    bar({ x: 59, y: 92, width: SLIDE.width - 118, height: 1.5 }, 'accent1'),
    placeholder('Title', 'type="title"', across(26, 62), { anchor: 'b' }),
    placeholder('Text', 'type="body" idx="1"', across(110, 384), { anchor: 't' }),
    placeholder(
      'Footer',
      'type="ftr" sz="quarter" idx="11"',
      { x: 52, y: 502, width: 700, height: 24 },
      { anchor: 'ctr', style: plainLevel(small) },
    ),
    placeholder(
      'Number',
      'type="sldNum" sz="quarter" idx="12"',
      { x: 808, y: 502, width: 100, height: 24 },
      { anchor: 'ctr', style: plainLevel(small, 'r'), text: slideNumberXml('‹#›') },
    ),
  ];
  const levels = [22, 18, 16, 16, 16].map(
    (size, at) =>
      `<a:lvl${at + 1}pPr marL="${emu(24 * (at + 1))}" indent="${emu(-24)}" algn="l" latinLnBrk="0"><a:spcBef><a:spcPts val="${at ? 500 : 1200}"/></a:spcBef>` +
      `<a:buClr><a:schemeClr val="accent1"/></a:buClr><a:buFont typeface="Arial"/><a:buChar char="${at % 2 ? '–' : '•'}"/>${font(size, themeFill('tx1'))}</a:lvl${at + 1}pPr>`,
  );
  const layouts = layoutIds.map((id, at) => `<p:sldLayoutId id="${2 ** 31 + 1 + at}" r:id="${id}"/>`).join('');
  return (
    `<p:sldMaster ${DECK_NAMESPACES}>${treeXml(shapes, { background: 'bg1' })}${COLOUR_MAP}<p:sldLayoutIdLst>${layouts}</p:sldLayoutIdLst>` +
    `<p:txStyles><p:titleStyle>${plainLevel(font(28, themeFill('tx2'), 'mj'))}</p:titleStyle><p:bodyStyle>${levels.join('')}</p:bodyStyle>` +
    `<p:otherStyle><a:lvl1pPr>${font(18, themeFill('tx1'))}</a:lvl1pPr></p:otherStyle></p:txStyles></p:sldMaster>`
  );
}

function layoutsXml(): string[] {
  const margins = [
    placeholder('Footer', 'type="ftr" sz="quarter" idx="11"'),
    placeholder('Number', 'type="sldNum" sz="quarter" idx="12"', undefined, { text: slideNumberXml('‹#›') }),
  ];
  const layout = (type: string, name: string, shapes: string[], background = '') =>
    `<p:sldLayout ${DECK_NAMESPACES} type="${type}"${background && ' showMasterSp="0"'} preserve="1">${treeXml(shapes, { name, background })}</p:sldLayout>`;
  const large = (role: string, size: number, colour: string) =>
    placeholder('Title', `type="${role}"`, across(130, 150, 80), {
      anchor: 'b',
      style: plainLevel(font(size, themeFill(colour), 'mj')),
    });
  const accent = bar({ x: 87, y: 294, width: 72, height: 5 }, 'accent2');
  const subtitle = placeholder('Subtitle', 'type="subTitle" idx="1"', across(312, 130, 80), {
    style: plainLevel(font(20, themeFill('bg2'))),
  });
  const title = placeholder('Title', 'type="title"');
  return [
    layout('title', 'Title Slide', [accent, large('ctrTitle', 40, 'bg1'), subtitle], 'tx2'),
    layout('obj', 'Title and Content', [title, placeholder('Content', 'idx="1"'), ...margins]),
    layout('secHead', 'Section Header', [accent, large('title', 34, 'tx2'), ...margins], 'bg2'),
    layout('titleOnly', 'Title Only', [title, ...margins]),
  ];
}

export function addNotesMaster(builder: PackageBuilder): string {
  const shapes = [
    shapeXml({ name: 'Slide', placeholder: 'type="sldImg" idx="2"', box: { x: 54, y: 60, width: 432, height: 243 } }),
    placeholder('Notes', 'type="body" idx="1"', { x: 54, y: 330, width: 432, height: 330 }),
  ];
  const part = builder.add(
    'ppt/notesMasters/notesMaster#.xml',
    deckType('notesMaster'),
    `<p:notesMaster ${DECK_NAMESPACES}>${treeXml(shapes)}${COLOUR_MAP}</p:notesMaster>`,
  );
  addTheme(builder, part);
  return part;
}

/** An empty 16:9 deck, which serves as the template when the user names none. */
export function blankDeck(): Promise<Bytes> {
  const builder = new PackageBuilder();
  const [main, master] = ['ppt/presentation.xml', 'ppt/slideMasters/slideMaster1.xml'];
  const layoutIds = layoutsXml().map((xml) => {
    const part = builder.add('ppt/slideLayouts/slideLayout#.xml', deckType('slideLayout'), xml);
    builder.relate(part, 'slideMaster', master);
    return builder.relate(master, 'slideLayout', part);
  });
  builder.add(master, deckType('slideMaster'), masterXml(layoutIds));
  const masters = `<p:sldMasterIdLst><p:sldMasterId id="${2 ** 31}" r:id="${builder.relate(main, 'slideMaster', master)}"/></p:sldMasterIdLst>`;
  const sizes = `<p:sldSz ${extentXml(SLIDE)}/><p:notesSz ${extentXml({ width: 540, height: 720 })}/>`;
  builder.relate(
    '',
    'officeDocument',
    builder.add(
      main,
      deckType('presentation.main'),
      `<p:presentation ${DECK_NAMESPACES}>${masters}${sizes}</p:presentation>`,
    ),
  );
  builder.relate(main, 'theme', addTheme(builder, master));
  builder.relate(
    main,
    'presProps',
    builder.add('ppt/presProps.xml', deckType('presProps'), `<p:presentationPr ${DECK_NAMESPACES}/>`),
  );
  return builder.save();
}

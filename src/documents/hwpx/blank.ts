import type { Bytes } from '../../agent/ports/files.ts';
import { A4, FONT } from '../look.ts';
import { Archive } from '../package/archive.ts';
import { XML_HEAD } from '../package/xml.ts';
import { HEADER, PACKAGE } from './open.ts';
import { borderFillXml, characterShapeXml, paragraphShapeXml, SCRIPTS } from './shapes.ts';
import { paragraphXml, sides, tag, units } from './text.ts';

const HANCOM = 'http://www.hancom.co.kr/hwpml/2011';
const NAMESPACES = {
  'xmlns:hp': `${HANCOM}/paragraph`,
  'xmlns:hs': `${HANCOM}/section`,
  'xmlns:hc': `${HANCOM}/core`,
  'xmlns:hh': `${HANCOM}/head`,
};
const OPEN_DOCUMENT = 'urn:oasis:names:tc:opendocument:xmlns';
const SECTION = 'Contents/section0.xml';

const list = (name: string, items: string[]): string => tag(`hh:${name}`, { itemCnt: items.length }, items.join(''));

function headerXml(): string {
  const faces = SCRIPTS.map((script) =>
    tag(
      'hh:fontface',
      { lang: script.toUpperCase(), fontCnt: 1 },
      tag('hh:font', { id: 0, face: FONT, type: 'TTF', isEmbedded: 0 }),
    ),
  );
  const heads = [1, 2, 3, 4, 5, 6, 7].map((level) =>
    tag(
      'hh:paraHead',
      {
        start: 1,
        level,
        align: 'LEFT',
        useInstWidth: 1,
        autoIndent: 1,
        widthAdjust: 0,
        textOffsetType: 'PERCENT',
        textOffset: 50,
        numFormat: 'DIGIT',
        charPrIDRef: 2 ** 32 - 1,
        checkable: 0,
      },
      `^${level}.`,
    ),
  );
  const normal = {
    id: 0,
    type: 'PARA',
    name: '바탕글',
    engName: 'Normal',
    paraPrIDRef: 0,
    charPrIDRef: 0,
    nextStyleIDRef: 0,
    langID: 1042,
    lockForm: 0,
  };
  const lists = [
    list('fontfaces', faces),
    list('borderFills', [borderFillXml(1, {})]),
    list('charProperties', [characterShapeXml(0)]),
    list('tabProperties', [tag('hh:tabPr', { id: 0, autoTabLeft: 0, autoTabRight: 0 })]),
    list('numberings', [tag('hh:numbering', { id: 1, start: 0 }, heads.join(''))]),
    list('paraProperties', [paragraphShapeXml(0, { after: 5 })]),
    list('styles', [tag('hh:style', normal)]),
  ];
  const begin = tag('hh:beginNum', { page: 1, footnote: 1, endnote: 1, pic: 1, tbl: 1, equation: 1 });
  const target = tag('hh:compatibleDocument', { targetProgram: 'HWP201X' }, '<hh:layoutCompatibility/>');
  return tag(
    'hh:head',
    { ...NAMESPACES, version: '1.4', secCnt: 1 },
    `${begin}<hh:refList>${lists.join('')}</hh:refList>${target}`,
  );
}

function sectionXml(landscape: boolean): string {
  const notes = (name: string, place: string) =>
    tag(
      `hp:${name}`,
      {},
      [
        tag('hp:autoNumFormat', { type: 'DIGIT', userChar: '', prefixChar: '', suffixChar: ')', supscript: 0 }),
        tag('hp:noteLine', { length: -1, type: 'SOLID', width: '0.12 mm', color: '#000000' }),
        tag('hp:noteSpacing', { betweenNotes: 280, belowLine: 560, aboveLine: 850 }),
        tag('hp:numbering', { type: 'CONTINUOUS', newNum: 1 }),
        tag('hp:placement', { place, beneathText: 0 }),
      ].join(''),
    );
  const margin = tag('hp:margin', {
    header: units(30),
    footer: units(30),
    gutter: 0,
    ...sides(units(A4.margin), units(A4.margin - 25)),
  });
  const settings = [
    tag('hp:grid', { lineGrid: 0, charGrid: 0, wonggojiFormat: 0 }),
    tag('hp:startNum', { pageStartsOn: 'BOTH', page: 0, pic: 0, tbl: 0, equation: 0 }),
    tag('hp:visibility', {
      hideFirstHeader: 0,
      hideFirstFooter: 0,
      hideFirstMasterPage: 0,
      border: 'SHOW_ALL',
      fill: 'SHOW_ALL',
      hideFirstPageNum: 0,
      hideFirstEmptyLine: 0,
      showLineNumber: 0,
    }),
    // The format's names run against intuition: WIDELY is upright.
    tag(
      'hp:pagePr',
      { landscape: landscape ? 'NARROWLY' : 'WIDELY', width: 59_528, height: 84_188, gutterType: 'LEFT_ONLY' },
      margin,
    ),
    notes('footNotePr', 'EACH_COLUMN'),
    notes('endNotePr', 'END_OF_DOCUMENT'),
  ];
  const section = tag(
    'hp:secPr',
    {
      id: '',
      textDirection: 'HORIZONTAL',
      spaceColumns: 1134,
      tabStop: 8000,
      outlineShapeIDRef: 1,
      memoShapeIDRef: 0,
      textVerticalWidthHead: 0,
      masterPageCnt: 0,
    },
    settings.join(''),
  );
  const controls = [
    tag('hp:colPr', { id: '', type: 'NEWSPAPER', layout: 'LEFT', colCount: 1, sameSz: 1, sameGap: 0 }),
    tag('hp:pageNum', { pos: 'BOTTOM_CENTER', formatType: 'DIGIT', sideChar: '-' }),
  ];
  return tag(
    'hs:sec',
    NAMESPACES,
    paragraphXml(
      0,
      0,
      tag('hp:run', { charPrIDRef: 0 }, section + controls.map((each) => tag('hp:ctrl', {}, each)).join('')),
    ),
  );
}

/** An empty A4 document, which serves as the template when the user names none. */
export function blankHwpx(landscape: boolean): Bytes {
  const archive = new Archive();
  const items = Object.entries({ header: HEADER, section0: SECTION, settings: 'settings.xml' }).map(([id, href]) =>
    tag('opf:item', { id, href, 'media-type': 'application/xml' }),
  );
  const spine = ['header', 'section0'].map((idref) => tag('opf:itemref', { idref, linear: 'yes' }));
  const rootFile = tag('ocf:rootfile', { 'full-path': PACKAGE, 'media-type': 'application/hwpml-package+xml' });
  const parts = {
    // "taget" is how the format spells it.
    'version.xml': tag('hv:HCFVersion', {
      'xmlns:hv': `${HANCOM}/version`,
      tagetApplication: 'WORDPROCESSOR',
      major: 5,
      minor: 1,
      micro: 0,
      buildNumber: 1,
      os: 1,
      xmlVersion: '1.4',
      application: 'AX Copilot',
      appVersion: '1',
    }),
    [HEADER]: headerXml(),
    [SECTION]: sectionXml(landscape),
    'settings.xml': tag(
      'ha:HWPApplicationSetting',
      { 'xmlns:ha': `${HANCOM}/app` },
      tag('ha:CaretPosition', { listIDRef: 0, paraIDRef: 0, pos: 16 }),
    ),
    [PACKAGE]: tag(
      'opf:package',
      { 'xmlns:opf': 'http://www.idpf.org/2007/opf/', version: '', 'unique-identifier': '', id: '' },
      `<opf:metadata><opf:title/><opf:language>ko</opf:language></opf:metadata><opf:manifest>${items.join('')}</opf:manifest><opf:spine>${spine.join('')}</opf:spine>`,
    ),
    'META-INF/container.xml': tag(
      'ocf:container',
      { 'xmlns:ocf': `${OPEN_DOCUMENT}:container` },
      tag('ocf:rootfiles', {}, rootFile),
    ),
    'META-INF/manifest.xml': tag('odf:manifest', { 'xmlns:odf': `${OPEN_DOCUMENT}:manifest:1.0` }),
  };
  archive.put('mimetype', new TextEncoder().encode('application/hwp+zip'));
  for (const [name, xml] of Object.entries(parts)) archive.put(name, XML_HEAD + xml);
  return archive.save();
}

import { CFB } from '@e965/xlsx';
import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { type Heads, printParagraph } from '../hwpx/heads.ts';
import { CONTROL_LABELS, headingMarks, printCells } from '../hwpx/shared.ts';
import { labelled, printBlocks } from '../markdown/print.ts';
import { DRM, damaged, isCompoundFile, notA, PASSWORD, refusal } from '../refusal.ts';
import { type Grid, gridOf, type PlacedText } from '../table/grid.ts';
import { type HwpRecord, inflateStream, parseRecords, stringAt, TAG } from './records.ts';
import { type Reader, readerOf } from './shapes.ts';

const FLAG = { compressed: 1, password: 2, distribution: 4, drm: 16 | 256 | 1024 };
const CONTROLS: Record<string, string> = {
  head: 'header',
  foot: 'footer',
  'fn  ': 'footNote',
  'en  ': 'endNote',
  tcmt: 'hiddenComment',
};
/** The control codes that stand for one character. Each of the others takes eight. */
const SHORT_CODES: Record<number, string> = {
  0: '',
  10: '\n',
  13: '',
  24: '-',
  25: '',
  26: '',
  27: '',
  28: '',
  29: '',
  30: ' ',
  31: ' ',
};
const TAB = 9;

function textOf(data: DataView): string {
  let text = '';
  for (let at = 0; at + 2 <= data.byteLength; at += 2) {
    const code = data.getUint16(at, true);
    const character = code >= 32 ? String.fromCharCode(code) : SHORT_CODES[code];
    text += character ?? (code === TAB ? '\t' : '');
    if (character === undefined) at += 14;
  }
  return text;
}

/** After the table's own record, each cell is a list's header and then its paragraphs. A caption comes before. */
function tableOf({ children }: HwpRecord, heads: Heads): { caption: string[]; cells: PlacedText[] } {
  const start = children.findIndex(({ tag }) => tag === TAG.table);
  const cells: PlacedText[] = [];
  for (const record of children.slice(start + 1)) {
    const last = cells.at(-1);
    if (record.tag === TAG.list) {
      const [column = 0, row = 0, across, down] = [8, 10, 12, 14].map((at) => record.data.getUint16(at, true));
      cells.push({ column, row, across, down, text: '' });
    } else if (last) last.text = [last.text, ...blocksOf([record], { heads, styles: [] })].filter(Boolean).join('\n');
  }
  return { caption: blocksOf(children.slice(0, start), { heads, styles: [] }), cells };
}

const kindOf = ({ data }: HwpRecord): string => String.fromCharCode(...[3, 2, 1, 0].map((at) => data.getUint8(at)));

const wordsOf = ({ children }: HwpRecord): string =>
  children
    .map((each) => (each.tag === TAG.text ? textOf(each.data) : ''))
    .join('')
    .trim();

function controlBlocks(control: HwpRecord, reader: Reader): string[] {
  const kind = kindOf(control);
  if (kind === 'tbl ') {
    const { caption, cells } = tableOf(control, reader.heads);
    return [...caption, printCells(cells)];
  }
  if (kind === 'tdut' || kind === 'tcps') return [stringAt(control.data, 4)];
  const label = CONTROL_LABELS[CONTROLS[kind] ?? ''];
  const blocks = blocksOf(control.children, reader);
  return label ? [labelled(label, blocks)] : blocks;
}

function blocksOf(records: HwpRecord[], reader: Reader): string[] {
  return records.flatMap((record) => {
    const { tag, data, children } = record;
    if (tag === TAG.control) return controlBlocks(record, reader);
    if (tag === TAG.equation) return labelled('Equation', [stringAt(data, 4)]);
    if (tag !== TAG.paragraph) return blocksOf(children, reader);
    const section = children.find((each) => each.tag === TAG.control && kindOf(each) === 'secd');
    if (section) reader.heads.outline = section.data.getUint16(18, true);
    const [marks, label] = [headingMarks(reader.styles[data.getUint8(10)]), reader.heads.next(data.getUint16(8, true))];
    return [printParagraph(marks, label, wordsOf(record)), ...blocksOf(children, reader)];
  });
}

function openContainer(bytes: Bytes): (name: string) => Uint8Array | undefined {
  if (!isCompoundFile(bytes))
    throw refusal(
      bytes,
      bytes[0] === 0x50
        ? 'it is really a zip, most likely an HWPX file. Give it the extension .hwpx.'
        : notA('a Hangul document'),
    );
  try {
    // The package `cfb` is the same code, but exports nothing where there is no `require`, as in a script's sandbox.
    const container = CFB.parse(bytes);
    return (name) => {
      const content: Uint8Array | number[] | undefined = CFB.find(container, `/${name}`)?.content;
      return content && Uint8Array.from(content);
    };
  } catch {
    throw damaged('its container is broken');
  }
}

function withBody<Result>(bytes: Bytes, use: (paragraphs: HwpRecord[], reader: Reader) => Result): Result {
  const stream = openContainer(bytes);
  const header = stream('FileHeader');
  if (!header || header.length < 40) throw refusal(bytes, notA('a Hangul document'));
  const flags = new DataView(header.buffer).getUint32(36, true);
  if (flags & FLAG.password) throw new Failure('failed', PASSWORD);
  if (flags & FLAG.drm) throw new Failure('failed', DRM);
  if (flags & FLAG.distribution)
    throw new Failure(
      'failed',
      'it is a locked copy for distribution (배포용 문서), which is encrypted. Ask its author for the original.',
    );

  const records = (name: string) => {
    const packed = stream(name);
    if (!packed) throw damaged(`${name} is missing`);
    return parseRecords(flags & FLAG.compressed ? inflateStream(packed, name) : packed, name);
  };
  try {
    const reader = readerOf(records('DocInfo'));
    const sections = [records('BodyText/Section0')];
    while (stream(`BodyText/Section${sections.length}`)) sections.push(records(`BodyText/Section${sections.length}`));
    return use(sections.flat(), reader);
  } catch (error) {
    throw error instanceof RangeError ? damaged('a record is cut short') : error;
  }
}

export const read = async (bytes: Bytes): Promise<string> =>
  withBody(bytes, (paragraphs, reader) => printBlocks(blocksOf(paragraphs, reader)));

export const grids = async (bytes: Bytes): Promise<Grid[]> =>
  withBody(bytes, (paragraphs, { heads }) => {
    const grids: Grid[] = [];
    let above = '';
    for (const paragraph of paragraphs) {
      above = wordsOf(paragraph) || above;
      for (const control of paragraph.children) {
        if (control.tag !== TAG.control || kindOf(control) !== 'tbl ') continue;
        const { caption, cells } = tableOf(control, heads);
        grids.push(gridOf(grids.length, cells, [above, ...caption].join('\n')));
        above = '';
      }
    }
    return grids;
  });

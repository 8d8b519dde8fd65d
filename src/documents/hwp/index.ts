import * as CFB from 'cfb';
import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { CONTROL_LABELS, headingMarks, printCells } from '../hwpx/shared.ts';
import { labelled, printBlocks } from '../markdown/print.ts';
import { DRM, damaged, isCompoundFile, notA, PASSWORD, refusal } from '../refusal.ts';
import { type Grid, gridOf, type PlacedText } from '../table/grid.ts';
import { type HwpRecord, inflateStream, parseRecords } from './records.ts';

const TAG = { style: 26, paragraph: 66, text: 67, control: 71, list: 72, table: 77, equation: 88 };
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

/** A string that its length leads. */
const stringAt = (data: DataView, at: number): string =>
  new TextDecoder('utf-16le').decode(
    new Uint8Array(data.buffer, data.byteOffset + at + 2, data.getUint16(at, true) * 2),
  );

/** After the table's own record, each cell is a list's header and then its paragraphs. A caption comes before. */
function tableOf({ children }: HwpRecord): { caption: string[]; cells: PlacedText[] } {
  const start = children.findIndex(({ tag }) => tag === TAG.table);
  const cells: PlacedText[] = [];
  for (const record of children.slice(start + 1)) {
    const last = cells.at(-1);
    if (record.tag === TAG.list) {
      const [column = 0, row = 0, across, down] = [8, 10, 12, 14].map((at) => record.data.getUint16(at, true));
      cells.push({ column, row, across, down, text: '' });
    } else if (last) last.text = [last.text, ...blocksOf([record], [])].filter(Boolean).join('\n');
  }
  return { caption: blocksOf(children.slice(0, start), []), cells };
}

const kindOf = ({ data }: HwpRecord): string => String.fromCharCode(...[3, 2, 1, 0].map((at) => data.getUint8(at)));

const wordsOf = ({ children }: HwpRecord): string =>
  children
    .map((each) => (each.tag === TAG.text ? textOf(each.data) : ''))
    .join('')
    .trim();

function controlBlocks(control: HwpRecord, styles: string[]): string[] {
  const kind = kindOf(control);
  if (kind === 'tbl ') {
    const { caption, cells } = tableOf(control);
    return [...caption, printCells(cells)];
  }
  if (kind === 'tdut' || kind === 'tcps') return [stringAt(control.data, 4)];
  const label = CONTROL_LABELS[CONTROLS[kind] ?? ''];
  const blocks = blocksOf(control.children, styles);
  return label ? [labelled(label, blocks)] : blocks;
}

function blocksOf(records: HwpRecord[], styles: string[]): string[] {
  return records.flatMap((record) => {
    const { tag, data, children } = record;
    if (tag === TAG.control) return controlBlocks(record, styles);
    if (tag === TAG.equation) return labelled('Equation', [stringAt(data, 4)]);
    const text = tag === TAG.paragraph ? wordsOf(record) : '';
    const marks = text && headingMarks(styles[data.getUint8(10)]);
    return [marks ? `${marks} ${text}` : text, ...blocksOf(children, styles)];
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
    const container = CFB.parse(bytes);
    return (name) => {
      const content = CFB.find(container, `/${name}`)?.content;
      return content && Uint8Array.from(content);
    };
  } catch {
    throw damaged('its container is broken');
  }
}

function withBody<Result>(bytes: Bytes, use: (paragraphs: HwpRecord[], styles: string[]) => Result): Result {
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
    const styles = records('DocInfo').flatMap(({ children }) =>
      children.flatMap(({ tag, data }) => (tag === TAG.style ? stringAt(data, 0) : [])),
    );
    const sections = [records('BodyText/Section0')];
    while (stream(`BodyText/Section${sections.length}`)) sections.push(records(`BodyText/Section${sections.length}`));
    return use(sections.flat(), styles);
  } catch (error) {
    throw error instanceof RangeError ? damaged('a record is cut short') : error;
  }
}

export const read = async (bytes: Bytes): Promise<string> =>
  withBody(bytes, (paragraphs, styles) => printBlocks(blocksOf(paragraphs, styles)));

export const grids = async (bytes: Bytes): Promise<Grid[]> =>
  withBody(bytes, (paragraphs) => {
    const grids: Grid[] = [];
    let above = '';
    for (const paragraph of paragraphs) {
      above = wordsOf(paragraph) || above;
      for (const control of paragraph.children) {
        if (control.tag !== TAG.control || kindOf(control) !== 'tbl ') continue;
        const { caption, cells } = tableOf(control);
        grids.push(gridOf(grids.length, cells, [above, ...caption].join('\n')));
        above = '';
      }
    }
    return grids;
  });

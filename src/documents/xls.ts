import { type ParsingOptions, read as parse, set_cptable, write } from '@e965/xlsx';
import { decoderFor, decodeText } from '../agent/decoding.ts';
import { Failure, messageOf } from '../agent/failure.ts';
import type { Bytes } from '../agent/ports/files.ts';
import type { Format } from './format.ts';
import { DRM, damaged, isCompoundFile, notA, PASSWORD, refusal } from './refusal.ts';
import { delimitedGrid } from './table/delimited.ts';
import * as xlsx from './xlsx/index.ts';

const CODE_PAGES: Record<number, string> = {
  932: 'cp932',
  936: 'cp936',
  949: 'cp949',
  950: 'cp950',
  1200: 'utf-16le',
  65001: 'utf-8',
};

// Excel 95 stores text in a code page. The browser's decoders stand in for half a megabyte of SheetJS's tables.
set_cptable({
  utils: {
    decode: (page: number, bytes: number[]) =>
      decoderFor(CODE_PAGES[page] ?? (page >= 1250 && page <= 1258 ? `windows-${page}` : 'latin1')).decode(
        Uint8Array.from(bytes),
      ),
  },
});

function converted(content: Bytes | string, options: ParsingOptions): Bytes {
  const book = parse(content, { ...options, dense: true, cellNF: true, cellText: false, cellHTML: false });
  return new Uint8Array(write(book, { type: 'array', bookType: 'xlsx' }));
}

/** Banks and ERP systems give the extension to web pages, to XML and to delimited text, all of which Excel opens. */
async function asXlsx(bytes: Bytes): Promise<Bytes> {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) return bytes;
  const other = refusal(bytes, notA('an Excel workbook'));
  const isBinary = isCompoundFile(bytes)
    ? other.message.includes('really an xls')
    : bytes[0] === 9 && (bytes[1] ?? 9) <= 8;
  const text = isBinary || other.message === DRM ? undefined : decodeText(bytes, 'cp949');
  try {
    if (isBinary) return converted(bytes, { type: 'array' });
    // As text, a page's 007 and 1-2 are not taken for a number and a date.
    if (text && /<(table|(ss:)?Workbook)\b/i.test(text) && /^\s*</.test(text))
      return converted(text.trimStart(), { type: 'string', raw: true });
  } catch (error) {
    throw /password/i.test(messageOf(error)) ? new Failure('failed', PASSWORD) : damaged(messageOf(error));
  }
  if (!text || /^\s*(<|%PDF|\{\\rtf|MIME-Version)/.test(text) || !/[\t,;]/.test(text)) throw other;
  return (await import('./xlsx/rows.ts')).writeSheets([delimitedGrid(bytes)]);
}

export const read: Format['read'] = async (bytes, options) => xlsx.read(await asXlsx(bytes), options);
export const grids: Format['grids'] = async (bytes) => (await import('./xlsx/grids.ts')).grids(await asXlsx(bytes));

import * as CFB from 'cfb';
import { deflateSync } from 'fflate';
import type { Bytes } from '../../src/agent/ports/files.ts';

export function compound(streams: Record<string, Uint8Array>): Bytes {
  const container = CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams)) CFB.utils.cfb_add(container, name, Buffer.from(content));
  return Uint8Array.from(CFB.write(container, { type: 'buffer' }));
}

export function record(tag: number, level: number, data: Buffer): Buffer {
  const head = Buffer.alloc(4);
  head.writeUInt32LE(tag + (level << 10) + data.length * 2 ** 20);
  return Buffer.concat([head, data]);
}

export const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);

export const paragraph = (level: number, text: string, shape = 0) => [
  record(66, level, words(0, 0, 0, 0, shape, 0, 0, 0, 0, 0, 0)),
  record(67, level + 1, Buffer.from(`${text}\r`, 'utf16le')),
];

export function hwpOf(body: Buffer[], about: Buffer[] = [], flags = 1): Bytes {
  const header = Buffer.alloc(256);
  header.write('HWP Document File');
  header.writeUInt32LE(flags, 36);
  return compound({
    FileHeader: header,
    DocInfo: deflateSync(Buffer.concat(about)),
    'BodyText/Section0': deflateSync(Buffer.concat(body)),
  });
}

/** A paragraph that holds a table. A null is a place that the cell above covers. */
export function tableRecords(text: string, rows: (string | null)[][]): Buffer[] {
  const cells = rows.flatMap((texts, row) =>
    texts.flatMap((cell, column) => {
      let down = 1;
      while (rows[row + down]?.[column] === null) down++;
      return cell === null ? [] : [record(72, 2, words(1, 0, 0, 0, column, row, 1, down)), ...paragraph(2, cell)];
    }),
  );
  return [...paragraph(0, text), record(71, 1, Buffer.from(' lbt')), record(77, 2, Buffer.alloc(8)), ...cells];
}

export const hwpFile = (text: string, rows: (string | null)[][], flags = 1) =>
  hwpOf(tableRecords(text, rows), [], flags);

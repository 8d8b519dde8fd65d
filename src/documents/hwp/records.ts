import { Inflate } from 'fflate';
import { joinBytes } from '../../agent/bytes.ts';
import { LIMITS } from '../../agent/limits.ts';
import { oversized } from '../package/inflate.ts';
import { damaged, tooDeep } from '../refusal.ts';

/** HWP 5 stores a tree as a flat run of records, each with its depth. */
export interface HwpRecord {
  tag: number;
  data: DataView;
  children: HwpRecord[];
}

export const TAG = {
  numbering: 23,
  shape: 25,
  style: 26,
  paragraph: 66,
  text: 67,
  control: 71,
  list: 72,
  table: 77,
  equation: 88,
};

/** A string that its length leads. */
export const stringAt = (data: DataView, at: number): string =>
  new TextDecoder('utf-16le').decode(
    new Uint8Array(data.buffer, data.byteOffset + at + 2, data.getUint16(at, true) * 2),
  );

const SLICE = 16 * 1024;
const SIZE_FOLLOWS = 0xfff;

/** Hangul pads its streams after their end, which the platform's inflater takes for damage. */
export function inflateStream(packed: Uint8Array, name: string): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const inflater = new Inflate((chunk) => {
    size += chunk.length;
    chunks.push(chunk);
  });
  for (let at = 0; at < packed.length; at += SLICE) {
    try {
      inflater.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
    } catch {
      throw damaged(`${name} does not unpack`);
    }
    if (size > LIMITS.documentPartBytes) throw oversized(LIMITS.documentPartBytes);
  }
  return joinBytes(chunks);
}

export function parseRecords(stream: Uint8Array, name: string): HwpRecord[] {
  const view = new DataView(stream.buffer, stream.byteOffset, stream.length);
  const top: HwpRecord[] = [];
  const open = [top];
  for (let at = 0; at + 4 <= stream.length; ) {
    const head = view.getUint32(at, true);
    const long = head >>> 20 === SIZE_FOLLOWS && at + 8 <= stream.length;
    const [start, size] = long ? [at + 8, view.getUint32(at + 4, true)] : [at + 4, head >>> 20];
    at = start + size;
    if (at > stream.length) throw damaged(`${name} is cut short`);
    const record = {
      tag: head & 0x3ff,
      data: new DataView(stream.buffer, stream.byteOffset + start, size),
      children: [],
    };
    open.length = Math.min(open.length, ((head >>> 10) & 0x3ff) + 1);
    if (open.length > LIMITS.documentNesting) throw tooDeep();
    open.at(-1)?.push(record);
    open.push(record.children);
  }
  return top;
}

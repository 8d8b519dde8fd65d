import { zipSync } from 'fflate';
import { joinBytes } from '../../agent/bytes.ts';
import { Failure } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { damaged, notA, PASSWORD, refusal } from '../refusal.ts';
import { inflate, oversized } from './inflate.ts';

/** A zip entry, still packed, so that it can go into a new zip untouched. */
export interface ZipEntry {
  name: string;
  method: number;
  /** DOS time and date. */
  stamp: number;
  crc: number;
  size: number;
  packed: Bytes;
}

const STORED = 0;
const DEFLATED = 8;
const IN_ZIP64 = 0xffffffff;
const SIGNATURE = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, locator: 0x07064b50 };
const GZIP_HEAD = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0);

function directoryOf(view: DataView): { start: number; count: number } {
  let end = view.byteLength - 22;
  while (end >= 0 && view.getUint32(end, true) !== SIGNATURE.end) end--;
  if (end < 0) throw damaged('the zip is cut short');
  if (end < 20 || view.getUint32(end - 20, true) !== SIGNATURE.locator)
    return { start: view.getUint32(end + 16, true), count: view.getUint16(end + 10, true) };
  const end64 = view.getUint32(end - 12, true);
  return { start: view.getUint32(end64 + 48, true), count: view.getUint32(end64 + 32, true) };
}

/** Reads an entry's size, packed size and offset, each from the zip64 field where the usual one is full. */
function extentOf(view: DataView, record: number): number[] {
  let extra = record + 46 + view.getUint16(record + 28, true);
  const usual = [24, 20, 42].map((field) => view.getUint32(record + field, true));
  if (!usual.includes(IN_ZIP64)) return usual;
  while (view.getUint16(extra, true) !== 1) extra += 4 + view.getUint16(extra + 2, true);
  let taken = 0;
  return usual.map((value) => (value === IN_ZIP64 ? Number(view.getBigUint64(extra + 4 + 8 * taken++, true)) : value));
}

function entriesOf(bytes: Bytes): ZipEntry[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { start, count } = directoryOf(view);
  const entries: ZipEntry[] = [];
  for (let at = start; entries.length < count; ) {
    if (view.getUint32(at, true) !== SIGNATURE.central) throw damaged("the zip's directory is broken");
    if (view.getUint16(at + 8, true) & 1) throw new Failure('failed', PASSWORD);
    const [size = 0, packedSize = 0, local = 0] = extentOf(view, at);
    const data = local + 30 + view.getUint16(local + 26, true) + view.getUint16(local + 28, true);
    const nameEnd = at + 46 + view.getUint16(at + 28, true);
    entries.push({
      name: new TextDecoder().decode(bytes.subarray(at + 46, nameEnd)).replaceAll('\\', '/'),
      method: view.getUint16(at + 10, true),
      stamp: view.getUint32(at + 12, true),
      crc: view.getUint32(at + 16, true),
      size,
      packed: bytes.subarray(data, data + packedSize),
    });
    at = nameEnd + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }
  return entries;
}

/** Lists a zip without unpacking it. */
export function readZip(bytes: Bytes, kind: string): ZipEntry[] {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw refusal(bytes, notA(kind));
  try {
    const entries = entriesOf(bytes);
    if (entries.reduce((total, { size }) => total + size, 0) > LIMITS.documentUnpackedBytes)
      throw oversized(LIMITS.documentUnpackedBytes);
    return entries;
  } catch (error) {
    throw error instanceof RangeError ? damaged("the zip's directory is broken") : error;
  }
}

/** Little-endian fields, each as its width in bytes and its value. */
function fields(...values: [2 | 4, number][]): Bytes {
  return Uint8Array.from(
    values.flatMap(([width, value]) => Array.from({ length: width }, (_, byte) => value >>> (8 * byte))),
  );
}

/** Never yields more than the size that the entry declares. */
export async function* unpack({ name, method, packed, crc, size }: ZipEntry): AsyncGenerator<Bytes> {
  if (method === STORED || size === 0) return yield packed.subarray(0, size);
  if (method !== DEFLATED) throw damaged(`${name} is packed in a way that office files never use`);
  let seen = 0;
  // Framed as gzip, the entry has its checksum verified by the platform.
  for await (const chunk of inflate([GZIP_HEAD, packed, fields([4, crc], [4, size])], name)) {
    seen += chunk.length;
    if (seen > size) throw damaged(`${name} unpacks to more than its stated size`);
    yield chunk;
  }
}

/** The date is fixed, so that equal content gives equal bytes. */
export function pack(name: string, content: Uint8Array, { stored = false } = {}): ZipEntry {
  const zip = zipSync({ part: content }, { level: stored ? 0 : 4, mtime: new Date(1980, 0, 2) });
  return { ...(entriesOf(zip)[0] as ZipEntry), name };
}

export function writeZip(entries: ZipEntry[]): Bytes {
  if (entries.length >= 0xffff)
    throw new Failure('failed', 'it would have over 65,534 parts. Split it into smaller files.');
  const body: Uint8Array[] = [];
  const directory: Uint8Array[] = [];
  let offset = 0;
  for (const { name, method, stamp, crc, size, packed } of entries) {
    const spelled = new TextEncoder().encode(name);
    const utf8 = spelled.length === name.length ? 0 : 0x800;
    const about = fields([2, 20], [2, utf8], [2, method], [4, stamp], [4, crc], [4, packed.length], [4, size]);
    const lengths = fields([2, spelled.length], [2, 0]);
    const place = fields([2, 0], [2, 0], [2, 0], [4, 0], [4, offset]);
    body.push(fields([4, SIGNATURE.local]), about, lengths, spelled, packed);
    directory.push(fields([4, SIGNATURE.central], [2, 20]), about, lengths, place, spelled);
    offset += 30 + spelled.length + packed.length;
  }
  const listing = joinBytes(directory);
  const count = entries.length;
  const end = fields([4, SIGNATURE.end], [4, 0], [2, count], [2, count], [4, listing.length], [4, offset], [2, 0]);
  return joinBytes([...body, listing, end]);
}

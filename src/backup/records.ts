// A backup is gzipped JSON Lines, so that it is written and read as a stream, whatever its size.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { z } from 'zod';
import { unpacking } from '../agent/bytes.ts';
import { LIMITS } from '../agent/limits.ts';
import { Event, FORMAT_VERSION } from '../agent/log/events.ts';
import { isInPlace } from '../agent/log/in-place.ts';
import { isTooDeep } from '../agent/nesting.ts';
import type { Bytes } from '../agent/ports/files.ts';

const isName = (name: string): boolean => !/^\.{0,2}$|[/\\]/.test(name);
const Name = z.string().refine(isName);
const Path = z.string().refine((path) => path.replace(/\/$/, '').split('/').every(isName));

export const BackupRecord = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('backup'), version: z.number(), at: z.number() }),
  z.object({ kind: z.literal('value'), key: z.string(), value: z.unknown().optional() }),
  /** A file of the `folder` record that follows. A directory's path ends in a slash. */
  z.object({ kind: z.literal('file'), folder: Name, path: Path, base64: z.string() }),
  z.object({ kind: z.literal('folder'), id: Name, name: z.string(), openedAt: z.number() }),
  z.object({ kind: z.literal('content'), base64: z.string() }),
  /** Part of the log of the `session` record that follows. */
  z.object({ kind: z.literal('events'), events: z.array(Event) }),
  z.object({ kind: z.literal('session'), id: z.string() }),
  z.object({ kind: z.literal('end') }),
]);
export type BackupRecord = z.infer<typeof BackupRecord>;

/** What the user wrote. The policy, trust in folders, sign-ins and caches belong to this browser, and stay in it. */
export const isBackedUp = (key: string): boolean => /^(settings$|draft:|edit:|skill)/.test(key);

export function encodeRecords(records: AsyncIterator<BackupRecord>): ReadableStream<Bytes> {
  const encoder = new TextEncoder();
  const lines = new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await records.next();
      if (done) controller.close();
      else controller.enqueue(encoder.encode(`${JSON.stringify(value)}\n`));
    },
  });
  return lines.pipeThrough(new CompressionStream('gzip'));
}

const HEADER_CHARACTERS = 1000;

async function* linesOf(file: Blob): AsyncGenerator<string> {
  let line = '';
  // Any other gzipped file is turned away by its first line, however far it would unpack.
  let longest = HEADER_CHARACTERS;
  const text = unpacking(file, 'gzip').pipeThrough(new TextDecoderStream());
  for await (const chunk of text) {
    const [end, ...starts] = chunk.split('\n');
    line += end;
    if (line.length > longest) throw new RangeError('A line is longer than any in a backup.');
    for (const start of starts) {
      yield line;
      longest = LIMITS.backupLineCharacters;
      line = start;
    }
  }
}

export type BackupProblem = 'foreign' | 'damaged' | 'newer';

export async function* decodeRecords(file: Blob): AsyncGenerator<BackupRecord> {
  for await (const line of linesOf(file)) yield BackupRecord.parse(JSON.parse(line));
}

/** Reads the whole file, so that a restore starts only on one that it can finish. */
export async function problemOf(file: Blob): Promise<BackupProblem | undefined> {
  let last: BackupRecord | undefined;
  let seq = 0;
  try {
    for await (const record of decodeRecords(file)) {
      if (!last && record.kind !== 'backup') return 'foreign';
      if (record.kind === 'backup' && record.version > FORMAT_VERSION) return 'newer';
      if (record.kind === 'events' && !record.events.every((event) => isInPlace(event, ++seq))) return 'damaged';
      if (record.kind === 'value' && isTooDeep(record.value)) return 'damaged';
      if ('base64' in record) fromBase64(record.base64);
      if (record.kind === 'session') seq = 0;
      last = record;
    }
  } catch (error) {
    const mayBeOne = !(error instanceof RangeError) && (await file.slice(0, 1).text()) === '\x1f';
    return last || mayBeOne ? 'damaged' : 'foreign';
  }
  return last?.kind === 'end' ? undefined : 'damaged';
}

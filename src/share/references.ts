import type { Event } from '../agent/log/events.ts';
import type { Change, Hash, Image } from '../agent/log/records.ts';
import { isFile } from '../agent/rewind/file-history.ts';

/** Content that an event shows: a side of a change, the whole of an output, or a picture. */
export type Reference = { hash: Hash } & ({ kind: 'file'; path: string } | { kind: 'output' } | { kind: 'image' });

const sidesOf = ({ path, before, after }: Change): Reference[] =>
  [before, after].flatMap((hash) => (isFile(hash) ? { kind: 'file', hash, path } : []));

export const imagesOf = (event: Event): Image[] =>
  ('result' in event ? event.result.images : 'images' in event ? event.images : undefined) ?? [];

export function referencesOf(event: Event): Reference[] {
  const changes = ('changes' in event && event.changes) || [];
  const whole = 'result' in event ? event.result.whole : undefined;
  return [
    ...changes.flatMap(sidesOf),
    ...(whole ? [{ kind: 'output', hash: whole } as const] : []),
    ...imagesOf(event).map(({ hash }) => ({ kind: 'image', hash }) as const),
  ];
}

/** Every hash that stands for content, those of files that were only read included. */
export function hashesOf(event: Event): Hash[] {
  const seen = 'result' in event ? event.result.seen : 'seen' in event ? event.seen : undefined;
  return [...referencesOf(event).map(({ hash }) => hash), ...Object.values(seen ?? {})];
}

import type { Entry } from '../../agent/ports/files.ts';

const indexes = new WeakMap<Entry[], Map<string, Entry['kind']>>();

/** What a directory's listing says of a name, in constant time. */
export function kindIn(entries: Entry[], name: string): Entry['kind'] | undefined {
  let index = indexes.get(entries);
  if (!index) {
    index = new Map(entries.map((entry) => [entry.name, entry.kind]));
    indexes.set(entries, index);
  }
  return index.get(name);
}

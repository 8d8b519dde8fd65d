import { toBase64 } from '@exodus/bytes/base64.js';
import { LIMITS } from '../agent/limits.ts';
import type { Event } from '../agent/log/events.ts';
import type { Hash } from '../agent/log/records.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { mapStrings } from './json-walk.ts';
import { withoutContents, withoutUnseen } from './leave-out.ts';
import { redact } from './redact.ts';
import { hashesOf, type Reference, referencesOf } from './references.ts';
import type { SharedContent, SharedSession, ShareOptions } from './shared-session.ts';

export interface ShareSource {
  events: Event[];
  /** Keys and credentials from the settings. */
  secrets: string[];
  bytes(hash: Hash): Promise<Bytes | undefined>;
  /** A document as Markdown. Undefined for any other binary file. */
  text(path: string, hash: Hash): Promise<string | undefined>;
}

export interface SharePreview {
  session: SharedSession;
  /** How many different secrets were removed. */
  secrets: number;
  /** How many pictures the session has, whether or not they are included. */
  images: number;
}

/** Files travel as text alone, so that the rules for secrets see all that is sent. */
async function textOf(reference: Reference, source: ShareSource): Promise<string | undefined> {
  if (reference.kind === 'file') return source.text(reference.path, reference.hash);
  const bytes = await source.bytes(reference.hash);
  return bytes && new TextDecoder().decode(bytes);
}

/** A real hash would confirm a guess at what was removed, and would not compress. Serial numbers take their place. */
function standIns(events: Event[]): Map<Hash, Hash> {
  const prefix = crypto.randomUUID().replaceAll('-', '');
  const hashes = [...new Set(events.flatMap(hashesOf))];
  return new Map(hashes.map((hash, index) => [hash, prefix + index.toString(16).padStart(32, '0')]));
}

/** The session as others will get it. */
export async function prepareShare(source: ShareSource, options: ShareOptions = {}): Promise<SharePreview> {
  const { contents: whole = true, images: withImages = false } = options;
  const shown = withoutUnseen(source.events);
  const events = whole ? shown : shown.map(withoutContents);
  const standIn = standIns(events);
  const references = [...new Map(events.flatMap(referencesOf).map((one) => [one.hash, one])).values()];

  const texts: Record<Hash, SharedContent> = {};
  const images: Record<Hash, SharedContent> = {};
  for (const reference of references) {
    const key = standIn.get(reference.hash) as Hash;
    if (reference.kind === 'image') {
      const bytes = withImages && (await source.bytes(reference.hash));
      if (bytes) images[key] = { image: toBase64(bytes) };
    } else if (whole) {
      const text = await textOf(reference, source);
      if (text !== undefined && text.length <= LIMITS.sharedFileCharacters) texts[key] = { text };
    }
  }

  const renamed = mapStrings(events, (text) => standIn.get(text) ?? text);
  const { value, removed } = redact({ events: renamed, texts }, source.secrets);
  return {
    session: { events: value.events, contents: { ...value.texts, ...images }, whole },
    secrets: removed,
    images: references.filter(({ kind }) => kind === 'image').length,
  };
}

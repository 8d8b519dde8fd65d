// What every adapter must do to history before a strict server takes it.

import { toBase64 } from '@exodus/bytes/base64.js';
import type { Image } from '../agent/log/records.ts';
import type { Blobs } from '../agent/ports/files.ts';
import type { Message } from '../agent/ports/model.ts';
import { type Exchange, makerOf } from './adapter.ts';
import type { Quirk } from './dialect.ts';

export const NO_IMAGES = '[An image was left out: this model cannot see images.]';

export const base64Of = async (image: Image, blobs: Blobs): Promise<string> => toBase64(await blobs.get(image.hash));

/** A name that the model invented stays in history, where servers allow only these characters. */
export const wireName = (name: string): string => name.replace(/[^\w-]/g, '_').slice(0, 128) || 'unnamed';

/** Nine letters and digits, which every API accepts, and always the same for one id. */
export function shortId(id: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const character of id)
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n);
  return hash.toString(36).padStart(9, '0').slice(-9);
}

/** An id from another provider may be too long for this one, or hold characters that it refuses. */
export const wireId = (id: string): string => (/^[\w-]{1,40}$/.test(id) ? id : shortId(id));

/** Servers refuse an assistant turn with nothing in it. */
const isEmptyReply = (message: Message): boolean =>
  message.role === 'assistant' && !message.text.trim() && !message.calls.length;

export type Writer = Pick<Exchange, 'model' | 'blobs'> & { quirks: Quirk[] };

/** Puts each message in its wire form once, so that a long session stays cheap and its bytes never shift. */
export function remembering<Form>(write: (message: Message, writer: Writer) => Promise<Form>) {
  const written = new WeakMap<Message, { dialect: string; form: Form }>();
  return async (messages: Message[], writer: Writer): Promise<Form[]> => {
    const dialect = `${makerOf(writer.model)} ${writer.quirks}`;
    const forms: Form[] = [];
    for (const message of messages) {
      let known = written.get(message);
      if (known?.dialect !== dialect) {
        if (isEmptyReply(message)) continue;
        known = { dialect, form: await write(message, writer) };
        written.set(message, known);
      }
      forms.push(known.form);
    }
    return forms;
  };
}

type UserMessage = Extract<Message, { role: 'user' }>;
const joined = new WeakMap<UserMessage, { first: UserMessage; both: UserMessage }>();

function join(first: UserMessage, second: UserMessage): UserMessage {
  const known = joined.get(second);
  if (known?.first === first) return known.both;
  const images = [...(first.images ?? []), ...(second.images ?? [])];
  const both: UserMessage = { role: 'user', text: `${first.text}\n\n${second.text}`, images };
  joined.set(second, { first, both });
  return both;
}

const BRIDGE: Message = { role: 'assistant', text: 'I have the results.', calls: [], model: '' };

/** For chat templates that demand turns: no user message follows another, or a tool's result. */
export function inTurns(messages: Message[]): Message[] {
  const turns: Message[] = [];
  for (const message of messages) {
    if (isEmptyReply(message)) continue;
    const last = turns.at(-1);
    if (message.role === 'user' && last?.role === 'user') turns[turns.length - 1] = join(last, message);
    else if (message.role === 'user' && last?.role === 'tool') turns.push(BRIDGE, message);
    else turns.push(message);
  }
  return turns;
}

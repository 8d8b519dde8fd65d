// A session file, which a link carries in base64url:
// "AXS", the format's version, 1 if sealed, the body's length, the start of its SHA-256, then the body (zlib JSON).
import { unpacking } from '../agent/bytes.ts';
import { LIMITS } from '../agent/limits.ts';
import { Event, FORMAT_VERSION } from '../agent/log/events.ts';
import { isInPlace } from '../agent/log/in-place.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { ShareProblem } from './problem.ts';
import { imagesOf } from './references.ts';
import { seal, unseal } from './seal.ts';
import { SharedSession } from './shared-session.ts';

const MAGIC = [...new TextEncoder().encode('AXS')];
const AT = { version: 3, sealed: 4, length: 5, checksum: 9, body: 13 };
/** Any other type, SVG above all, could carry a script. */
const SAFE_IMAGE = /^image\/(png|jpeg|gif|webp|bmp|avif)$/;

const checksumOf = async (body: Bytes) => new DataView(await crypto.subtle.digest('SHA-256', body)).getUint32(0);

/** Puts the header before a body. */
export async function frame(body: Bytes, sealed: boolean): Promise<Bytes> {
  const packed = new Uint8Array(AT.body + body.length);
  packed.set([...MAGIC, FORMAT_VERSION, Number(sealed)]);
  packed.set(body, AT.body);
  const header = new DataView(packed.buffer);
  header.setUint32(AT.length, body.length);
  header.setUint32(AT.checksum, await checksumOf(body));
  return packed;
}

export async function pack(session: SharedSession, passphrase?: string): Promise<Bytes> {
  const json = new Blob([JSON.stringify(session)]);
  if (json.size > LIMITS.sharedBytes) throw new ShareProblem('oversized');
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const body = new Uint8Array(deflated);
  return passphrase ? frame(await seal(body, passphrase), true) : frame(body, false);
}

async function bodyOf(packed: Bytes): Promise<Bytes> {
  if (!packed.subarray(0, MAGIC.length).every((byte, index) => byte === MAGIC[index]))
    throw new ShareProblem('foreign');
  if (packed.length < AT.body) throw new ShareProblem('cut');
  const header = new DataView(packed.buffer, packed.byteOffset);
  if (header.getUint8(AT.version) > FORMAT_VERSION) throw new ShareProblem('newer');
  const length = header.getUint32(AT.length);
  if (length > LIMITS.sharedBytes) throw new ShareProblem('oversized');
  const body = packed.subarray(AT.body, AT.body + length);
  if (body.length < length) throw new ShareProblem('cut');
  if (header.getUint32(AT.checksum) !== (await checksumOf(body))) throw new ShareProblem('damaged');
  return body;
}

/** Stops at the limit, however far the body would unpack. */
async function inflate(body: Bytes): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  let size = 0;
  for await (const chunk of unpacking(new Blob([body]), 'deflate')) {
    size += chunk.length;
    if (size > LIMITS.sharedBytes) throw new ShareProblem('oversized');
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

const isSound = (event: Event, index: number) =>
  isInPlace(event, index + 1) && imagesOf(event).every(({ mediaType }) => SAFE_IMAGE.test(mediaType));

/** Event by event, so that the first bad one ends the work and no list of a million issues is built. */
function parseSession(json: string): SharedSession {
  const { events, ...rest } = JSON.parse(json);
  const sound = (events as unknown[]).map((value, index) => {
    const event = Event.parse(value);
    if (!isSound(event, index)) throw new ShareProblem('damaged');
    return event;
  });
  // The fold starts over at each rewind.
  const rewinds = sound.filter(({ type }) => type === 'rewound').length;
  if (rewinds * sound.length > LIMITS.sharedFoldSteps) throw new ShareProblem('oversized');
  return { ...SharedSession.parse({ ...rest, events: sound.slice(0, 1) }), events: sound };
}

/** Takes untrusted bytes. Throws nothing but a `ShareProblem`. */
export async function unpack(packed: Bytes, passphrase?: string): Promise<SharedSession> {
  let body = await bodyOf(packed);
  if (packed[AT.sealed]) {
    if (!passphrase) throw new ShareProblem('locked');
    body = await unseal(body, passphrase);
  }
  try {
    return parseSession(await inflate(body));
  } catch (error) {
    throw error instanceof ShareProblem ? error : new ShareProblem('damaged');
  }
}

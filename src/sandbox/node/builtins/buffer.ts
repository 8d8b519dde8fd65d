import type { Bytes } from '../../../agent/ports/files.ts';
import { nodeError } from '../errors.ts';
import type { Runtime } from '../runtime.ts';

const ENCODINGS = ['ascii', 'base64', 'base64url', 'hex', 'latin1', 'ucs2', 'utf8'] as const;

/** The library lacks `base64url` and Node's methods by encoding, and decodes UTF-8 far slower than the browser. */
export function createBuffer({ library }: Runtime) {
  const module = library('buffer/index.js');
  const { Buffer } = module;
  const { from, isEncoding } = Buffer;
  const decode: Buffer['toString'] = Buffer.prototype.toString;
  const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
  Object.assign(Buffer, {
    from: (value: string, encoding: string, length: number) =>
      Reflect.apply(from, Buffer, [value, encoding === 'base64url' ? 'base64' : encoding, length]),
    isEncoding: (encoding: string) => encoding === 'base64url' || isEncoding(encoding),
  });
  Buffer.prototype.toString = function (this: Buffer, encoding: BufferEncoding = 'utf8', ...range: number[]) {
    if (/^utf-?8$/i.test(encoding) && range.length === 0) return utf8.decode(this);
    if (encoding !== 'base64url') return decode.call(this, encoding, ...range);
    return decode.call(this, 'base64', ...range).replace(/[+/=]/g, (sign) => ({ '+': '-', '/': '_' })[sign] ?? '');
  };
  for (const encoding of ENCODINGS)
    Object.assign(Buffer.prototype, {
      // Libraries call these on plain byte arrays too.
      [`${encoding}Slice`](this: Buffer, start = 0, end = this.length) {
        return Buffer.from(this.buffer, this.byteOffset, this.length).subarray(start, end).toString(encoding);
      },
      [`${encoding}Write`](this: Buffer, text: string, offset = 0, length = this.length - offset) {
        const view = Buffer.from(this.buffer, this.byteOffset, this.length);
        return view.write(text, offset, length, encoding === 'base64url' ? 'base64' : encoding);
      },
    });
  // The sign by which libraries tell this Buffer from Node's.
  Reflect.deleteProperty(Buffer, 'TYPED_ARRAY_SUPPORT');
  return {
    ...module,
    isAscii: (bytes: Bytes) => new Uint8Array(bytes).every((byte) => byte < 0x80),
    isUtf8: (bytes: Bytes) => Buffer.from(utf8.decode(bytes)).equals(new Uint8Array(bytes)),
    Blob,
    File,
    atob,
    btoa,
    constants: { MAX_LENGTH: module.kMaxLength, MAX_STRING_LENGTH: 2 ** 29 - 24 },
  };
}

export type Encoding = BufferEncoding | 'buffer' | null | undefined;

/** A copy, since the program may go on changing its own. */
export function toBytes({ Buffer }: Runtime, data: unknown, encoding?: Encoding): Bytes {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  if (data instanceof ArrayBuffer) return new Uint8Array(data.slice(0));
  if (typeof data !== 'string')
    throw nodeError(
      'ERR_INVALID_ARG_TYPE',
      `The "data" argument must be a string or a Buffer. Received ${typeof data}`,
      TypeError,
    );
  if (!encoding || /^(utf-?8|buffer)$/i.test(encoding)) return new TextEncoder().encode(data);
  return new Uint8Array(Buffer.from(data, encoding as BufferEncoding));
}

export function fromBytes({ Buffer }: Runtime, bytes: Uint8Array, encoding?: Encoding): string | Buffer {
  const buffer = Buffer.from(bytes.slice().buffer);
  return encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
}

import type { CHash } from '@noble/hashes/utils.js';
import { nodeError, RUN_ELSEWHERE, unavailable } from '../errors.ts';
import type { Runtime } from '../runtime.ts';
import { type Encoding, fromBytes, toBytes } from './buffer.ts';
import { withCallback } from './callbacks.ts';
import { streamsOf } from './events.ts';

const MOST_RANDOM_BYTES = 65_536;
const KEYED = [
  'createCipheriv',
  'createDecipheriv',
  'createSign',
  'createVerify',
  'generateKeyPairSync',
  'sign',
  'verify',
];

export function createCrypto(runtime: Runtime) {
  const { library } = runtime;
  const { sha224, sha256, sha384, sha512 } = library('@noble/hashes/sha2.js');
  const { md5, sha1, ripemd160 } = library('@noble/hashes/legacy.js');
  const hashes: Record<string, CHash> = { md5, sha1, ripemd160, sha224, sha256, sha384, sha512 };
  const bytes = (data: unknown) => toBytes(runtime, data);

  function hashNamed(name: string): CHash {
    const hash = hashes[name.toLowerCase().replace('-', '')];
    if (!hash) throw unavailable(`The digest ${name}`, `Use one of ${Object.keys(hashes).join(', ')}.`);
    return hash;
  }

  function digester(state: { update(data: Uint8Array): unknown; digest(): Uint8Array }) {
    const stream = new (streamsOf(runtime).Transform)({
      transform(chunk, _encoding, done) {
        state.update(chunk);
        done();
      },
      flush: (done) => done(null, fromBytes(runtime, state.digest())),
    });
    const methods = {
      update(data: unknown, encoding?: Encoding): unknown {
        state.update(toBytes(runtime, data, encoding));
        return stream;
      },
      digest: (encoding?: Encoding) => fromBytes(runtime, state.digest(), encoding),
    };
    return Object.assign(stream, methods);
  }

  function randomFillSync<View extends ArrayBufferView<ArrayBuffer>>(view: View): View {
    const all = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let at = 0; at < all.length; at += MOST_RANDOM_BYTES)
      crypto.getRandomValues(all.subarray(at, at + MOST_RANDOM_BYTES));
    return view;
  }

  const randomBytes = (size: number) => randomFillSync(runtime.Buffer.alloc(size));
  const randomUUID = () =>
    'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
      (place === 'x' ? randomInt(16) : randomInt(8, 12)).toString(16),
    );

  function randomInt(first: number, second?: number): number {
    const [least, limit] = second === undefined ? [0, first] : [first, second];
    if (!(limit > least))
      throw nodeError('ERR_OUT_OF_RANGE', 'The value of "max" must be greater than "min".', RangeError);
    const [high = 0n, low = 0n] = randomFillSync(new BigUint64Array(2));
    return least + Number(((high << 64n) | low) % BigInt(limit - least));
  }

  const pbkdf2Sync = (password: unknown, salt: unknown, c: number, dkLen: number, digest: string) =>
    fromBytes(
      runtime,
      library('@noble/hashes/pbkdf2.js').pbkdf2(hashNamed(digest), bytes(password), bytes(salt), { c, dkLen }),
    );
  const scryptSync = (password: unknown, salt: unknown, dkLen: number, { N = 16_384, r = 8, p = 1 } = {}) =>
    fromBytes(runtime, library('@noble/hashes/scrypt.js').scrypt(bytes(password), bytes(salt), { N, r, p, dkLen }));
  const refusals = KEYED.map((name) => [
    name,
    () => {
      throw unavailable(`crypto.${name}`, RUN_ELSEWHERE);
    },
  ]);

  return {
    ...Object.fromEntries(refusals),
    getHashes: () => Object.keys(hashes),
    createHash: (name: string) => digester(hashNamed(name).create()),
    createHmac: (name: string, key: unknown) =>
      digester(library('@noble/hashes/hmac.js').hmac.create(hashNamed(name), bytes(key))),
    hash: (name: string, data: unknown, encoding: Encoding = 'hex') =>
      fromBytes(runtime, hashNamed(name)(bytes(data)), encoding),
    randomBytes: (size: number, callback?: unknown) =>
      callback ? withCallback(runtime, randomBytes)(size, callback) : randomBytes(size),
    randomFillSync,
    randomInt,
    randomUUID,
    getRandomValues: randomFillSync,
    pbkdf2Sync,
    pbkdf2: withCallback(runtime, pbkdf2Sync),
    scryptSync,
    scrypt: withCallback(runtime, scryptSync),
    timingSafeEqual(a: Uint8Array, b: Uint8Array): boolean {
      if (a.length !== b.length)
        throw nodeError(
          'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
          'Input buffers must have the same byte length',
          RangeError,
        );
      return a.reduce((difference, byte, index) => difference | (byte ^ (b[index] ?? 0)), 0) === 0;
    },
    webcrypto: {
      getRandomValues: randomFillSync,
      randomUUID,
      subtle: { digest: async (name: string, data: unknown) => hashNamed(name)(bytes(data)).buffer },
    },
  };
}

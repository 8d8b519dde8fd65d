// What just-bash expects of its platform and the sandbox lacks: `node:zlib`, and `crypto.subtle.digest`.
import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { type GzipOptions, gunzipSync as gunzip, gzipSync as gzip } from 'fflate';

export const constants = { Z_BEST_SPEED: 1, Z_DEFAULT_COMPRESSION: 6, Z_BEST_COMPRESSION: 9 };

export const gzipSync = (bytes: Uint8Array, { level }: GzipOptions = {}) => gzip(bytes, { level, mtime: 0 });

export const gunzipSync = (bytes: Uint8Array) => gunzip(bytes);

export const digest = async (algorithm: 'SHA-1' | 'SHA-256', data: ArrayBuffer) =>
  (algorithm === 'SHA-1' ? sha1 : sha256)(new Uint8Array(data)).buffer;

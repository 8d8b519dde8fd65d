import { bytesToHex } from '@noble/hashes/utils.js';
import type { Hash } from './log/records.ts';
import type { Bytes } from './ports/files.ts';

export async function hashOf(bytes: Bytes): Promise<Hash> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return bytesToHex(digest);
}

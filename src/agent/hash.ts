import type { Hash } from './log/records.ts';
import type { Bytes } from './ports/files.ts';

export async function hashOf(bytes: Bytes): Promise<Hash> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

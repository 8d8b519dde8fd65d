import type { Bytes } from '../agent/ports/files.ts';
import { ShareProblem } from './problem.ts';

const SALT_BYTES = 16;
const NONCE_BYTES = 12;
/** OWASP's figure for PBKDF2 with SHA-256. */
const ITERATIONS = 600_000;

async function cipherFor(passphrase: string, parameters: Bytes) {
  // Composed first, since the same Korean word can be typed as different code points.
  const secret = new TextEncoder().encode(passphrase.normalize());
  const key = await crypto.subtle.deriveKey(
    { name: 'PBKDF2', hash: 'SHA-256', iterations: ITERATIONS, salt: parameters.slice(0, SALT_BYTES) },
    await crypto.subtle.importKey('raw', secret, 'PBKDF2', false, ['deriveKey']),
    { name: 'AES-GCM', length: 256 },
    false,
    ['encrypt', 'decrypt'],
  );
  return [{ name: 'AES-GCM', iv: parameters.slice(SALT_BYTES, SALT_BYTES + NONCE_BYTES) }, key] as const;
}

/** The salt, the nonce, then the ciphertext. */
export async function seal(bytes: Bytes, passphrase: string): Promise<Bytes> {
  const parameters = crypto.getRandomValues(new Uint8Array(SALT_BYTES + NONCE_BYTES));
  const sealed = await crypto.subtle.encrypt(...(await cipherFor(passphrase, parameters)), bytes);
  return new Uint8Array(await new Blob([parameters, sealed]).arrayBuffer());
}

export async function unseal(sealed: Bytes, passphrase: string): Promise<Bytes> {
  const cipher = await cipherFor(passphrase, sealed);
  try {
    return new Uint8Array(await crypto.subtle.decrypt(...cipher, sealed.subarray(SALT_BYTES + NONCE_BYTES)));
  } catch {
    throw new ShareProblem('wrong-passphrase');
  }
}

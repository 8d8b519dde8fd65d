import { Failure, messageOf } from '../agent/failure.ts';
import { LIMITS } from '../agent/limits.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { errorName } from './disk.ts';

export function checkSize(path: string, size: number): void {
  if (size <= LIMITS.fileBytes) return;
  const megabytes = (bytes: number) => `${Math.ceil(bytes / 2 ** 20)} MB`;
  throw new Failure('failed', `${path} is ${megabytes(size)}; the limit for a file is ${megabytes(LIMITS.fileBytes)}.`);
}

export async function bytesOf(path: string, file: File): Promise<Bytes> {
  checkSize(path, file.size);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    throw diskFailure('read', path, error);
  }
}

const IN_USE = 'it is read-only, or open in another program. Ask the user to close it, then try again.';

const CAUSES: Record<string, string> = {
  TypeError: 'the browser does not allow that name. Choose another name or extension.',
  SecurityError: 'the browser keeps that path from web pages. Ask the user to change it by hand.',
  NotFoundError: 'it is gone, or it is a symbolic link, which the browser does not follow.',
  NoModificationAllowedError: IN_USE,
  InvalidStateError: IN_USE,
  NotReadableError: 'another program is using or changing it. Try again.',
  InvalidModificationError: 'the directory still holds something, perhaps a file that the browser hides.',
  AbortError: 'the browser’s safety check, or a company policy, blocked the write. Ask the user to save it by hand.',
  QuotaExceededError: 'there is no room left on the disk.',
  NotAllowedError: 'the browser has no permission for the folder. Ask the user to open it again.',
};

/** The browser's refusal, in words that say what to do. */
export function diskFailure(action: 'read' | 'change', path: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  return new Failure('failed', `Could not ${action} ${path}: ${CAUSES[errorName(error)] ?? messageOf(error)}`);
}

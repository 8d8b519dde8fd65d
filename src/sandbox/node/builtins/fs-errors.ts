import { fileError } from '../../file-error.ts';

export function fsError(code: Parameters<typeof fileError>[0], syscall: string, path: unknown): Error {
  const { message } = fileError(code, String(path));
  return Object.assign(new Error(message.replace(", '", `, ${syscall} '`)), { code, syscall, path });
}

const PHRASES = {
  ENOENT: 'no such file or directory',
  EACCES: 'permission denied',
  EEXIST: 'file already exists',
  EISDIR: 'illegal operation on a directory',
  ENOTDIR: 'not a directory',
  ENOTEMPTY: 'directory not empty',
  EINVAL: 'invalid argument',
  EFBIG: 'file too large',
  ENOTSUP: 'a browser cannot make links; copy instead',
  EBADF: 'bad file descriptor',
  EIO: 'i/o error',
} as const;

/** An error as Node words it, which is what the shell's commands and scripts look for. */
export const fileError = (code: keyof typeof PHRASES, path: string, reason?: string): Error & { code: string } =>
  Object.assign(new Error(`${code}: ${PHRASES[code]}, '${path}'${reason ? ` (${reason})` : ''}`), { code });

export const codeOf = (error: unknown): string | undefined => (error as { code?: string } | undefined)?.code;

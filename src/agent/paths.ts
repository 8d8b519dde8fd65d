export const WORKSPACE = '/workspace';
export const SCRATCH = '/tmp';

/** The absolute form of a path as a model or a script spells it, with `.` and `..` resolved. */
export function absolutePath(path: string, cwd = WORKSPACE): string {
  const parts: string[] = [];
  for (const part of (path.startsWith('/') ? path : `${cwd}/${path}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

export const isWithin = (path: string, directory: string): boolean =>
  path === directory || path.startsWith(`${directory}/`);

/** How the log, the rules and the screen name a file: relative inside the folder, absolute outside it. */
export function shortPath(path: string): string {
  const absolute = absolutePath(path);
  return isWithin(absolute, WORKSPACE) ? absolute.slice(WORKSPACE.length + 1) : absolute;
}

/** Whether a short path lies outside the user's folder. */
export const isScratch = (short: string): boolean => short.startsWith('/');

/** The lower-case extension, without its dot. */
export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

export const WORKSPACE = '/workspace';
export const SCRATCH = '/tmp';

/** The absolute form of a path as a model or a script spells it. A backslash separates, as it does on Windows. */
export function absolutePath(spelled: string, cwd = WORKSPACE): string {
  const path = spelled.replaceAll('\\', '/');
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
  if (!/\\|(?:^|\/)\.{0,2}(?:\/|$)/.test(path)) return path;
  const absolute = absolutePath(path);
  return isWithin(absolute, WORKSPACE) ? absolute.slice(WORKSPACE.length + 1) : absolute;
}

/** Whether a short path lies outside the user's folder. */
export const isScratch = (short: string): boolean => short.startsWith('/');

/** The lower-case extension, without its dot. */
export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

/** The directory that holds a short path: `''` at the top of the folder. */
export const parentOf = (short: string): string => short.slice(0, Math.max(0, short.lastIndexOf('/')));

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The same for any two spellings that a disk may take for one name. */
export const folded = (path: string): string => path.normalize().toLowerCase();

export const childOf = (directory: string, name: string): string => (directory ? `${directory}/${name}` : name);

/** The directories above a short path, outermost first, without the folder itself. */
export function ancestorsOf(short: string): string[] {
  const ancestors: string[] = [];
  for (let end = short.indexOf('/', 1); end > 0; end = short.indexOf('/', end + 1)) ancestors.push(short.slice(0, end));
  return ancestors;
}

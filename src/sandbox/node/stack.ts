import { originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import { shortPath } from '../../agent/paths.ts';
import type { SyncFiles } from '../program.ts';

export interface Place {
  file: string;
  line: number;
}

/** Only for files that went through the TypeScript compiler: every other transform keeps lines where they are. */
export const sourceMaps = new Map<string, TraceMap>();

/** The comment that names evaluated code. It ends at the first space or quote. */
export const sourceUrl = (file: string): string =>
  `\n//# sourceURL=${file.replace(/[\s"'%]/g, (character) => (character === "'" ? '%27' : encodeURIComponent(character)))}`;

/** For `Error.prepareStackTrace`: the program's own frames, at their original lines. */
function formatStack(error: Error, sites: NodeJS.CallSite[]): string {
  const frames = sites.flatMap((site) => {
    const url = site.getScriptNameOrSourceURL();
    if (!url || !/^\/(workspace|tmp)\//.test(url)) return [];
    const file = decodeURIComponent(url);
    const map = sourceMaps.get(file);
    const generated = { line: site.getLineNumber() ?? 1, column: (site.getColumnNumber() ?? 1) - 1 };
    const { line, column } = map ? originalPositionFor(map, generated) : generated;
    const place = `${file}:${line ?? generated.line}:${(column ?? 0) + 1}`;
    const name = site.getFunctionName();
    return [name && name !== 'eval' && !name.startsWith('__ax') ? `\n    at ${name} (${place})` : `\n    at ${place}`];
  });
  return Error.prototype.toString.call(error) + frames.join('');
}

/** To the engine, evaluated code has no file. Packages ask for it to learn who called them. */
function withFile(site: NodeJS.CallSite): NodeJS.CallSite {
  const url = site.getScriptNameOrSourceURL();
  if (!url?.startsWith('/')) return site;
  const own = { getFileName: () => decodeURIComponent(url), isEval: () => false };
  return new Proxy(site, {
    get: (_, key) => (Object.hasOwn(own, key) ? Reflect.get(own, key) : Reflect.get(site, key)?.bind?.(site)),
  });
}

/** Lasts until the realm is put back. */
export function installStacks(): void {
  type Format = typeof formatStack;
  const ours = new WeakSet<Format>([formatStack]);
  let current = formatStack;
  Error.stackTraceLimit = 50;
  Object.defineProperty(Error, 'prepareStackTrace', {
    configurable: true,
    get: () => current,
    set(given: Format | undefined) {
      const format = given ?? formatStack;
      current = ours.has(format) ? format : (error, sites) => format(error, sites.map(withFile));
      ours.add(current);
    },
  });
}

/** For a stack that a package has formatted in place of `formatStack`. */
export const withoutOwnFrames = (text: string): string =>
  text.replace(/\n +at [^\n]*(blob:[^\n]*\d\)?|\(<anonymous>\))/g, '');

export function placesOf(error: unknown): Place[] {
  const stack = (error as Error | null | undefined)?.stack;
  const frames = String(stack).matchAll(/(?:^ +at (?:[^(\n]*\()?|@)(\/(?:workspace|tmp)\/.*):(\d+):\d+\)?$/gm);
  return [...frames].map(([, file = '', line]) => ({ file, line: Number(line) }));
}

export const isDependency = (file: string): boolean => file.includes('/node_modules/');

/** Where the program called the function that is running now. */
export const callerPlace = (): Place | undefined => placesOf(new Error())[0];

const WIDEST_LINE = 200;

/** `file:line`, and under it the text of that line. */
export function quotePlace(files: SyncFiles, { file, line }: Place): string {
  const source = files.stat(file)?.kind === 'file' ? new TextDecoder().decode(files.read(file)) : '';
  const text = source.split('\n', line)[line - 1]?.trim().slice(0, WIDEST_LINE);
  return `${shortPath(file)}:${line}${text ? `\n  > ${text}` : ''}`;
}

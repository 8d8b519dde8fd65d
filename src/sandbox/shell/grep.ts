// grep, on JavaScript's own regular expressions. just-bash's is many times slower, and reads guarded files.
import pLimit from 'p-limit';
import picomatch from 'picomatch/posix';
import { messageOf } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { decodeText } from '../byte-text.ts';
import { codeOf } from '../file-error.ts';
import { canonical, childOf, isRooted, nameOf } from '../file-names.ts';
import { type Call, type Command, failure, original, stdinOf } from './call.ts';
import { grepPattern, type Syntax } from './grep-pattern.ts';
import { type Parsed, parseOptions } from './options.ts';

const OPTIONS = [
  ...['E extended-regexp', 'F fixed-strings', 'G basic-regexp', 'P perl-regexp', 'e regexp =', 'f file ='],
  ...['i y ignore-case', 'v invert-match', 'w word-regexp', 'x line-regexp', 'c count', 'm max-count ='],
  ...['l files-with-matches', 'L files-without-match', 'o only-matching', 'q quiet silent', 's no-messages'],
  ...['n line-number', 'H with-filename', 'h no-filename', 'Z null', 'z null-data', 'a text', 'I', 'binary-files ='],
  ...['A after-context =', 'B before-context =', 'C # context =', 'r R recursive dereference-recursive'],
  ...['include =', 'exclude =', 'exclude-dir =', 'color colour line-buffered U binary'],
];
const AT_ONCE = 32;
const REASONS: Record<string, string> = {
  ENOENT: 'No such file or directory',
  EISDIR: 'Is a directory',
  EACCES: 'Permission denied',
};

interface Input {
  label: string;
  read(): Promise<Bytes | undefined>;
  found?: boolean;
}

function globs(options: Parsed, name: string): ((path: string) => boolean) | undefined {
  const patterns = options.all(name).map((pattern) => pattern.replace(/^\.\/|\/$/g, ''));
  return patterns.length > 0 ? picomatch(patterns, { dot: true }) : undefined;
}

async function inputsOf(operands: string[], options: Parsed, call: Call): Promise<Input[]> {
  const [include, exclude, excludeDirectory] = ['include', 'exclude', 'exclude-dir'].map((name) =>
    globs(options, name),
  );
  const wanted = (name: string) => (include?.(name) ?? true) && !exclude?.(name);
  const under = async (directory: string, prefix: string): Promise<Input[]> => {
    const entries = await call.fileSystem.readdirWithFileTypes(directory).catch(() => []);
    const found = entries.map(({ name, isFile }) => {
      const path = childOf(directory, name);
      if (!isRooted(path)) return [];
      if (!isFile) return excludeDirectory?.(name) ? [] : under(path, `${prefix}${name}/`);
      return wanted(name) ? [{ label: prefix + name, read: () => call.files.search(path), found: true }] : [];
    });
    return (await Promise.all(found)).flat();
  };
  if (operands.length === 0 && options.has('r')) return under(call.context.cwd, '');
  const inputs = (operands.length > 0 ? operands : ['-']).map(async (label) => {
    if (label === '-') return [{ label: '(standard input)', read: async () => stdinOf(call) }];
    const path = canonical(label, call.context.cwd);
    if (options.has('r') && (await call.fileSystem.stat(path).catch(() => undefined))?.isDirectory)
      return under(path, label.replace(/\/?$/, '/'));
    return wanted(nameOf(path)) ? [{ label, read: () => call.fileSystem.readFileBuffer(path) }] : [];
  });
  return (await Promise.all(inputs)).flat();
}

/** What one input prints, as groups of neighbouring lines. */
function searchIn(text: string, label: string, pattern: RegExp, options: Parsed, labelled: boolean) {
  const end = options.has('z') ? '\0' : '\n';
  const lines = text.split(end);
  if (lines.at(-1) === '') lines.pop();
  const most = Number(options.last('m') ?? Number.POSITIVE_INFINITY);
  const inverted = options.has('v');
  const hits = new Set<number>();
  for (let at = 0; at < lines.length && hits.size < most; at++) {
    pattern.lastIndex = 0;
    if (pattern.test(lines[at] ?? '') !== inverted) hits.add(at);
  }
  const matched = hits.size > 0;
  const named = (mark: string) => (options.has('Z') ? `${label}\0` : label + mark);
  const only = (output: string, binary = false) => ({ matched, binary, groups: output ? [output] : [] });
  if (options.has('q')) return only('');
  if (options.has('l') || options.has('L')) return only(matched === options.has('l') ? named('\n') : '');
  if (options.has('c')) return only(`${labelled ? named(':') : ''}${hits.size}\n`);
  const asText = options.has('a') || options.has('z') || options.last('binary-files') === 'text';
  if (!matched || (!asText && text.includes('\0'))) return only('', matched);

  const [before = 0, after = 0] = ['B', 'A'].map((side) => Number(options.last(side) ?? options.last('C') ?? 0));
  const groups: string[] = [];
  let next = -1;
  for (const hit of hits) {
    if (hit - before > next || next < 0) groups.push('');
    for (let at = Math.max(hit - before, next, 0); at <= Math.min(hit + after, lines.length - 1); at++) {
      const [line = '', mark] = [lines[at], hits.has(at) ? ':' : '-'];
      const prefix = (labelled ? named(mark) : '') + (options.has('n') ? `${at + 1}${mark}` : '');
      const parts = options.has('o') ? (line.match(pattern) ?? []).filter(Boolean) : [line];
      groups[groups.length - 1] += parts.map((part) => prefix + part + end).join('');
      next = at + 1;
    }
  }
  return { matched, binary: false, groups };
}

async function search(args: string[], call: Call, usual: Syntax) {
  const options = parseOptions(args, OPTIONS);
  const operands = [...options.operands];
  const patterns = options.has('e') || options.has('f') ? [...options.all('e')] : operands.splice(0, 1);
  if (patterns.length === 0 && !options.has('f')) throw new Error('give a pattern to search for');
  for (const file of options.all('f')) {
    const text = await call.fileSystem.readFile(file === '-' ? '/dev/stdin' : canonical(file, call.context.cwd));
    if (text) patterns.push(text.replace(/\n$/, ''));
  }
  const syntax = options.has('F') ? 'fixed' : options.has('P') ? 'perl' : options.has('E') ? 'extended' : usual;
  const flags = { ignoreCase: options.has('i'), word: options.has('w'), line: options.has('x') };
  const pattern = grepPattern(
    patterns.flatMap((text) => text.split('\n')),
    syntax,
    flags,
  );
  const inputs = await inputsOf(operands, options, call);
  const labelled = !options.has('h') && (options.has('H') || operands.length > 1 || inputs.some(({ found }) => found));
  const skipsBinary = options.has('I') || options.last('binary-files') === 'without-match';

  const results = await pLimit(AT_ONCE).map(inputs, async ({ label, read }) => {
    const nothing = { matched: false, groups: [], note: '', failed: false };
    try {
      const bytes = await read();
      if (!bytes || (skipsBinary && bytes.includes(0))) return nothing;
      const { binary, ...found } = searchIn(decodeText(bytes), label, pattern, options, labelled);
      return { ...nothing, ...found, note: binary ? `grep: ${label}: binary file matches\n` : '' };
    } catch (error) {
      const reason = REASONS[codeOf(error) ?? ''] ?? messageOf(error);
      return { ...nothing, failed: true, note: options.has('s') ? '' : `grep: ${label}: ${reason}\n` };
    }
  });
  const matched = results.some((result) => result.matched);
  const failed = results.some((result) => result.failed) && !(matched && options.has('q'));
  const inContext = ['A', 'B', 'C'].some(options.has) && !['l', 'L', 'c'].some(options.has);
  return {
    stdout: results.flatMap(({ groups }) => groups).join(inContext ? '--\n' : ''),
    stderr: results.map(({ note }) => note).join(''),
    exitCode: failed ? 2 : Number(!matched),
  };
}

export const grep =
  (usual: Syntax): Command =>
  (args, call) =>
    search(args, call, usual).catch((error) => failure(`grep: ${messageOf(error)}`, 2));

/** just-bash's `rg`, kept from the guarded files that it was not given by name. */
export const rg: Command = async (args, call) => {
  const { context, fileSystem } = call;
  fileSystem.named = new Set(args.map((arg) => canonical(arg, context.cwd)));
  try {
    return await original(call, args);
  } finally {
    fileSystem.named = undefined;
  }
};

// grep, on JavaScript's own regular expressions. just-bash's is many times slower, and reads guarded files.
import pLimit from 'p-limit';
import { messageOf } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { lineEnd } from '../../workspace/find-lines.ts';
import { decodeText } from '../byte-text.ts';
import { codeOf } from '../file-error.ts';
import { canonical, nameOf, ROOTS } from '../file-names.ts';
import { type GrepOutput, type GrepQuery, grepOutput, NO_OUTPUT } from '../searching/grep-output.ts';
import { type NameFilter, nameTests } from '../searching/name-filter.ts';
import type { Top } from '../searching/walk.ts';
import { type Call, type Command, failure, original, stdinOf, topOf } from './call.ts';
import { fnmatch, withChoices } from './fnmatch.ts';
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

const PRINTS = { q: 'nothing', l: 'matching-files', L: 'other-files', c: 'counts', o: 'matches' } as const;

/** What is still to be read and searched. */
interface Input {
  label: string;
  read(): Promise<Bytes | undefined>;
  query: GrepQuery;
}

function queryOf(pattern: RegExp, options: Parsed, operands: string[]): GrepQuery {
  const prints = Object.entries(PRINTS).find(([option]) => options.has(option))?.[1] ?? 'lines';
  const most = Number(options.last('m') ?? Infinity);
  const [before = 0, after = 0] = ['B', 'A'].map((side) => Number(options.last(side) ?? options.last('C') ?? 0));
  const skipsBinary = options.has('I') || options.last('binary-files') === 'without-match';
  const asText = options.has('a') || options.has('z') || options.last('binary-files') === 'text';
  return {
    pattern,
    inverted: options.has('v'),
    most: ['q', 'l', 'L'].some(options.has) ? Math.min(most, 1) : most,
    lineEnd: options.has('z') ? '\0' : '\n',
    prints,
    binary: skipsBinary ? 'skipped' : asText ? 'text' : 'named',
    before,
    after,
    labelled: !options.has('h') && (options.has('H') || operands.length > 1),
    numbered: options.has('n'),
    nullAfterLabel: options.has('Z'),
  };
}

async function inputsOf(operands: string[], query: GrepQuery, options: Parsed, call: Call) {
  const globs = (name: string) =>
    options
      .all(name)
      .flatMap((glob) => withChoices(glob.replace(/^(\.|\*\*)\/|\/$/g, '')).map((each) => fnmatch(each)));
  const names: NameFilter = {
    include: globs('include'),
    exclude: globs('exclude'),
    excludeDirectory: globs('exclude-dir'),
  };
  const labelled = { ...query, labelled: !options.has('h') };
  const under = async (top: Top): Promise<(Input | GrepOutput)[] | undefined> => {
    if (top.path === '/') {
      const roots = ROOTS.filter((root) => nameTests(names).enters(nameOf(root)));
      const found = await Promise.all(roots.map((path) => under({ path, prefix: `${top.prefix}${nameOf(path)}/` })));
      return found.flatMap((each) => each ?? []);
    }
    return (await call.host.call('grep', top, labelled, names))?.map((found) =>
      'path' in found ? { label: found.label, read: () => call.files.search(found.path), query: labelled } : found,
    );
  };
  if (operands.length === 0 && options.has('r')) return (await under({ path: call.context.cwd, prefix: '' })) ?? [];
  const inputs = (operands.length > 0 ? operands : ['-']).map(async (label): Promise<(Input | GrepOutput)[]> => {
    if (label === '-') return [{ label: '(standard input)', read: async () => stdinOf(call), query }];
    const path = canonical(label, call.context.cwd);
    const below = options.has('r') ? await under(topOf(label, call)) : undefined;
    const read = () => call.fileSystem.readFileBuffer(path);
    return below ?? (nameTests(names).searches(nameOf(path)) ? [{ label, read, query }] : []);
  });
  return (await Promise.all(inputs)).flat();
}

async function searchIn({ label, read, query }: Input, silent: boolean): Promise<GrepOutput> {
  const { pattern, inverted, most } = query;
  try {
    const bytes = await read();
    if (!bytes || (query.binary === 'skipped' && bytes.includes(0))) return NO_OUTPUT;
    const text = decodeText(bytes);
    const starts: number[] = [];
    for (let start = 0; start < text.length && starts.length < most; ) {
      const end = lineEnd(text, start, query.lineEnd);
      pattern.lastIndex = 0;
      if (pattern.test(text.slice(start, end)) !== inverted) starts.push(start);
      start = end + 1;
    }
    return grepOutput(text, starts, label, query);
  } catch (error) {
    const reason = REASONS[codeOf(error) ?? ''] ?? messageOf(error);
    return { ...NO_OUTPUT, failed: true, note: silent ? '' : `grep: ${label}: ${reason}\n` };
  }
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
  const inputs = await inputsOf(operands, queryOf(pattern, options, operands), options, call);
  const limit = pLimit(AT_ONCE);
  const results = await Promise.all(
    inputs.map((input) => ('read' in input ? limit(searchIn, input, options.has('s')) : input)),
  );
  const matched = results.some((result) => result.matched);
  const failed = results.some((result) => result.failed) && !(matched && options.has('q'));
  const inContext = ['A', 'B', 'C'].some(options.has) && !['l', 'L', 'c'].some(options.has);
  return {
    stdout: results.flatMap(({ groups }) => groups).join(inContext ? '--\n' : ''),
    stderr: results.map(({ note = '' }) => note).join(''),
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

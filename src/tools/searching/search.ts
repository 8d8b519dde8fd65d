import { escapePattern } from '../../agent/escape.ts';
import { Failure, messageOf } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { FileText } from '../../agent/ports/files.ts';
import type { ToolContext, ToolResult } from '../../agent/ports/tool.ts';
import { breather } from '../../workspace/find-lines.ts';
import { readableText, searchForm } from '../../workspace/readable-text.ts';
import type { GrepInput } from '../grep.ts';
import { globFilter } from './glob-filter.ts';
import { createMatcher, type Matcher } from './matcher.ts';
import { matchingLines } from './matching-lines.ts';
import { missingPath } from './missing-path.ts';

const DEFAULT_RESULTS = 200;

/** ripgrep's names for kinds of file, where they are not simply the extension. */
const TYPES: Record<string, string> = {
  js: 'js,jsx,mjs,cjs,vue',
  javascript: 'js,jsx,mjs,cjs',
  ts: 'ts,tsx,mts,cts',
  typescript: 'ts,tsx,mts,cts',
  py: 'py,pyi',
  python: 'py,pyi',
  rust: 'rs',
  ruby: 'rb',
  csharp: 'cs',
  kotlin: 'kt,kts',
  c: 'c,h',
  cpp: 'cpp,cc,cxx,h,hpp,hh',
  java: 'java,jsp,properties',
  html: 'html,htm',
  css: 'css,scss',
  markdown: 'md,mdx',
  yaml: 'yaml,yml',
  sh: 'sh,bash,zsh',
};

async function textsIn(
  input: GrepInput,
  matcher: Matcher,
  { layer, settings }: ToolContext,
): Promise<FileText[] | AsyncIterable<FileText>> {
  const target = await layer.stat(input.path ?? '');
  if (!target) throw await missingPath(input.path ?? '', layer);
  const { path } = target;
  if (target.kind === 'file')
    return [{ path, text: searchForm(await readableText(path, await layer.read(path), settings.legacyEncoding)) }];
  // Commas and spaces part globs, but for the commas inside braces.
  const globs = input.glob?.match(/(?:\{[^{}]*\}|[^,\s]| (?![*!]))+/g) ?? [];
  const types = input.type ? (TYPES[input.type] ?? input.type.replace(/^\./, '')).split(',') : [];
  let paths = await layer.walk(path === '/' ? '' : path);
  for (const patterns of [globs, types.map((extension) => `*.${extension}`)])
    if (patterns.length > 0) paths = paths.filter(globFilter(patterns, path));
  return layer.texts(paths, matcher.literals);
}

function matcherFor(input: GrepInput, mayRepair: boolean): { matcher: Matcher; repairs?: ToolResult['repairs'] } {
  const options = { ignoreCase: input['-i'] ?? false, multiline: input.multiline ?? false };
  try {
    return { matcher: createMatcher(input.pattern, options) };
  } catch (error) {
    if (!mayRepair)
      throw new Failure('bad-arguments', `${messageOf(error)}. Put a backslash before a literal ( [ or *.`);
    const message = 'The pattern is no regular expression, so it was looked for as plain text.';
    return { matcher: createMatcher(escapePattern(input.pattern), options), repairs: [{ kind: 'pattern', message }] };
  }
}

export async function search(input: GrepInput, context: ToolContext): Promise<ToolResult> {
  const { matcher, repairs } = matcherFor(input, context.settings.repair);
  const mode = input.output_mode ?? 'content';
  const shown = {
    before: input['-B'] ?? input['-C'] ?? 0,
    after: input['-A'] ?? input['-C'] ?? 0,
    literals: matcher.literals.flat().sort((one, other) => other.length - one.length),
  };
  const limit = input.head_limit === 0 ? Infinity : (input.head_limit ?? DEFAULT_RESULTS);
  const blocks: string[] = [];
  const skipped: string[] = [];
  let [results, characters, more] = [0, 0, false];
  const deadline = performance.now() + LIMITS.searchMs;
  const breathe = breather();
  let stoppedAt: string | undefined;
  for await (const { path, text, spans } of await textsIn(input, matcher, context)) {
    await breathe();
    if (performance.now() > deadline) {
      stoppedAt = path;
      break;
    }
    context.signal.throwIfAborted();
    if (text === undefined) skipped.push(path);
    const room = characters > LIMITS.outputBytes ? 0 : limit - results;
    const most = { content: room + 1, files_with_matches: 1, count: Infinity }[mode];
    const starts = await matcher.lines(text ?? '', most, spans);
    if (text === undefined || starts.length === 0) continue;
    const found = mode === 'content' ? starts.length : 1;
    more = found > room;
    if (room === 0) break;
    const lines = mode === 'content' ? matchingLines({ path, text }, starts.slice(0, room), shown) : [path];
    const block = mode === 'count' ? `${path}:${starts.length}` : lines.join('\n');
    blocks.push(block);
    characters += block.length;
    results += Math.min(found, room);
    if (more) break;
  }
  const notes = [
    ...(repairs ?? []).map(({ message }) => message),
    stoppedAt && `Time ran out at ${stoppedAt}, and the rest was not searched. Narrow the search with path or glob.`,
    more && `These are the first ${results} results. Narrow the search, or raise head_limit.`,
    skipped.length > 0 &&
      `Not searched, as too large or unreadable: ${skipped.slice(0, 5).join(', ')}${skipped.length > 5 ? ` and ${skipped.length - 5} more` : ''}.`,
  ];
  const between = mode === 'content' ? '\n\n' : '\n';
  return { text: [blocks.join(between) || 'No matches.', ...notes.filter(Boolean)].join('\n'), repairs };
}

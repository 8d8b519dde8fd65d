import { LIMITS } from '../../agent/limits.ts';
import { breather, lineByLine } from '../../workspace/find-lines.ts';
import { factsOf } from '../../workspace/pattern-facts.ts';
import { childOf } from '../file-names.ts';
import { type GrepOutput, type GrepQuery, grepOutput } from './grep-output.ts';
import { type NameFilter, nameTests } from './name-filter.ts';
import { type Ground, type Top, walk } from './walk.ts';

/** A file that the index cannot answer for, which the shell then reads and searches under its own time-out. */
export interface Unsearched {
  label: string;
  path: string;
}

interface Candidate {
  name: string;
  place: Top;
  stored: string | undefined;
}

const labelOf = ({ place, name }: Candidate) => place.prefix + name;

const speaksOfEveryFile = ({ prints }: GrepQuery) => prints === 'counts' || prints === 'other-files';

/** Nothing for what is rare enough to leave to the shell, or for a pattern whose cost cannot be told. */
function searchFor(query: GrepQuery) {
  const { pattern, inverted, lineEnd, prints, binary } = query;
  if (inverted || lineEnd !== '\n' || (speaksOfEveryFile(query) && binary === 'skipped')) return undefined;
  try {
    const facts = factsOf(pattern.source, pattern.flags.replace(/[gs]/g, ''), prints !== 'matches');
    const lines = lineByLine(facts, () => Promise.reject(new Error('A line is too long for this pattern.')));
    return { literals: facts.literals, lines };
  } catch {
    return undefined;
  }
}

/** A file that is left out holds no match, or is guarded. One without an output is left to the shell. */
async function outputsOf(files: Candidate[], query: GrepQuery, { layer, signal }: Ground) {
  const search = searchFor(query);
  if (!search) return undefined;
  const outputs = new Map<Candidate, GrepOutput | undefined>();
  const paths = files.map(({ stored }) => stored).filter((path) => path !== undefined);
  const breathe = breather();
  let [at, characters] = [0, 0];
  for await (const { path, text, spans } of layer.texts(paths, search.literals, 'stored')) {
    await breathe();
    signal.throwIfAborted();
    if (spans?.length === 0) continue;
    const starts = text === undefined ? undefined : await search.lines(text, query.most, spans).catch(() => undefined);
    if (starts?.length === 0) continue;
    // They come nearly in order.
    while (files[at]?.stored !== path) at = (at + 1) % files.length;
    const file = files[at] as Candidate;
    const output = starts && grepOutput(text ?? '', starts, labelOf(file), query);
    for (const group of output?.groups ?? []) characters += group.length;
    if (characters > LIMITS.fileBytes)
      throw new Error(`more than ${LIMITS.fileBytes} characters match; narrow the search`);
    outputs.set(file, output);
  }
  return outputs;
}

/** `grep -r` under one directory. Guarded files are passed over. */
export async function grep(ground: Ground, top: Top, query: GrepQuery, names: NameFilter) {
  const { searches, enters } = nameTests(names);
  const files = await walk<Candidate>(ground.list, top, ({ name, kind, stored }, place, found) => {
    if (kind === 'directory') return enters(name);
    if (searches(name)) found.push({ name, place, stored });
    return false;
  });
  const outputs = await outputsOf(files, query, ground);
  const results: (GrepOutput | Unsearched)[] = [];
  const everyFile = speaksOfEveryFile(query);
  for (const file of files) {
    const { stored, place, name } = file;
    if (!outputs || stored === undefined || outputs.has(file))
      results.push(outputs?.get(file) ?? { label: labelOf(file), path: childOf(place.path, name) });
    else if (everyFile && !ground.layer.isGuarded(stored)) results.push(grepOutput('', [], labelOf(file), query));
  }
  return results;
}

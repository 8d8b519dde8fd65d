// The single-turn sets of the Berkeley Function Calling Leaderboard, as tools and correct calls.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Input, ToolSpec } from '../../src/agent/log/records.ts';

export interface Case {
  id: string;
  tools: ToolSpec[];
  name: string;
  input: Input;
}

/** The Java and JavaScript sets are left out: their values are source text, not JSON. */
const SETS =
  'simple_python multiple parallel parallel_multiple live_simple live_multiple live_parallel live_parallel_multiple';
const TYPES = { dict: 'object', float: 'number', tuple: 'array', any: undefined };

const asJsonSchema = (key: string, value: unknown) =>
  key === 'type' && typeof value === 'string' && value in TYPES ? TYPES[value] : value;

/** An answer lists the accepted values of each argument, with "" for one that may be left out. Takes the first. */
function chosen(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(chosen);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).flatMap(([key, accepted]) => {
    const first = Array.isArray(accepted) ? accepted.find((option) => option !== '' && option !== null) : accepted;
    return first === undefined ? [] : [[key, chosen(first)]];
  });
  return Object.fromEntries(entries);
}

const linesOf = (path: string) => readFileSync(path, 'utf8').trim().split('\n');

export function* casesIn(folder: string): Generator<Case> {
  for (const file of SETS.split(' ').map((set) => `BFCL_v4_${set}.json`)) {
    const answers = linesOf(join(folder, 'possible_answer', file)).map((line) => JSON.parse(line));
    for (const [index, line] of linesOf(join(folder, file)).entries()) {
      const { id, function: tools } = JSON.parse(line, asJsonSchema);
      for (const [name, accepted] of answers[index].ground_truth.flatMap(Object.entries))
        yield { id, tools, name, input: chosen(accepted) as Input };
    }
  }
}

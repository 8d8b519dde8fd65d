// Plays public recordings of each model API through our adapters, whole and in small pieces.
//   npm run bench -- streams <folder>...   with checkouts of vercel/ai and charmbracelet/fantasy
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import { messageOf } from '../src/agent/failure.ts';
import type { ModelSettings } from '../src/agent/settings/schema.ts';
import { completeWith, inPieces } from '../test/models/wire.ts';
import { type Expected, expectedOf, parsed } from './streams/expected.ts';

interface Recording {
  name: string;
  api: ModelSettings['api'];
  stream: boolean;
  body: string;
}

const PIECE_BYTES = 61;
/** Answers to options that we never send: the provider's own client tools, its compaction, Vertex's partial arguments. */
const NEVER_ASKED_FOR =
  /"type":\s*"(apply_patch_call|(local_)?shell_call|custom_tool_call|tool_search_call|compaction)"|"partialArgs"/;

/** By the first event's shape. Recordings of other APIs give undefined. */
function apiOf(first: string): Recording['api'] | undefined {
  if (/"type":\s*"response\.|"object":\s*"response"/.test(first)) return 'openai-responses';
  if (/"type":\s*"message(_start)?"/.test(first)) return 'anthropic';
  if (/"candidates"/.test(first)) return 'gemini';
  return /"choices"/.test(first) && !/"text_completion"/.test(first) ? 'openai-chat' : undefined;
}

/** vercel/ai keeps one event a line, and several replies in one file. */
function chunkFile(text: string): string[] {
  const replies = [''];
  for (const line of text.trim().split('\n')) {
    replies[replies.length - 1] += `data: ${line}\n\n`;
    if (/^\{"type":\s*"(response\.completed|message_stop)"/.test(line)) replies.push('');
  }
  return replies.filter(Boolean);
}

/** fantasy keeps whole HTTP exchanges. */
const cassette = (text: string): string[] =>
  (parse(text, { logLevel: 'error' }).interactions ?? [])
    .filter(({ response }) => response.code === 200 && typeof response.body === 'string')
    .map(({ response }) => response.body);

function* recordingsIn(folder: string): Generator<Recording> {
  for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const read = path.endsWith('.chunks.txt') ? chunkFile : /testdata.*\.yaml$/.test(path) && cassette;
    if (!read) continue;
    for (const [index, body] of read(readFileSync(join(folder, path), 'utf8')).entries()) {
      const stream = !body.trimStart().startsWith('{');
      const api = apiOf(stream ? (/^data:.*/m.exec(body)?.[0] ?? '') : body);
      if (api) yield { name: `${path} #${index}`, api, stream, body };
    }
  }
}

async function outcomeOf({ api, stream, body }: Recording, pieceBytes: number): Promise<Expected | Error> {
  try {
    const { reply } = await completeWith(() => inPieces(body, pieceBytes), { model: { api, stream } });
    const calls = reply.calls.map(({ name, arguments: input }) => [name, parsed(input)]);
    return { text: reply.text.trim(), calls, failed: false };
  } catch (error) {
    return new Error(messageOf(error));
  }
}

const folders = process.argv.slice(2);
if (!folders.length) throw new Error('Give the folders that hold the recordings.');
const table: Record<string, Record<'replies' | 'streamed' | 'read right' | 'left out', number>> = {};
for (const recording of folders.flatMap((folder) => [...recordingsIn(folder)])) {
  table[recording.api] ??= { replies: 0, streamed: 0, 'read right': 0, 'left out': 0 };
  const row = table[recording.api];
  if (NEVER_ASKED_FOR.test(recording.body)) {
    row['left out']++;
    continue;
  }
  const expected = expectedOf(recording.api, recording.body);
  const outcomes = [await outcomeOf(recording, Infinity), await outcomeOf(recording, PIECE_BYTES)];
  const wrong = outcomes.find((got) => (got instanceof Error ? !expected.failed : !isDeepStrictEqual(got, expected)));
  if (wrong) {
    const shown = (value: unknown) => (value instanceof Error ? value.message : JSON.stringify(value)).slice(0, 240);
    console.log(`${recording.name}\n  got      ${shown(wrong)}\n  expected ${shown(expected)}`);
  }
  row.replies++;
  row.streamed += Number(recording.stream);
  row['read right'] += Number(!wrong);
}
console.table(table);

// Other agents' calls that differ from ours by more than names: batches, ranges, argv lists, patches.

import { escapePattern } from '../escape.ts';
import type { Input, ToolSpec } from '../log/records.ts';
import { isObject, textOf } from '../values.ts';
import { folded } from './aliases.ts';
import { wholeLiteral } from './literal.ts';
import { Unusable } from './notes.ts';
import { blockEdits, PATCH_START, type PlainCall, patchCalls, readableWord, shellPath } from './patch.ts';
import { propertyOf } from './schema.ts';

/** `said` is the folded name that the model used. Returns undefined for a call that needs no translation. */
type Translation = (input: Input, said: string) => PlainCall[] | undefined;

const one = (name: string, input: Input): PlainCall[] => [{ name, input }];
const isTrue = (value: unknown): boolean => textOf(value).toLowerCase() === 'true';
const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

function listOf(value: unknown): unknown[] | undefined {
  const list = typeof value === 'string' && value.trimStart().startsWith('[') ? wholeLiteral(value) : value;
  return Array.isArray(list) ? list : undefined;
}

/** By tool: the arguments that hold a batch, and the argument that a plain item of it fills. */
const BATCHES = new Map([
  ['Read', { lists: ['files', 'paths', 'file_paths'], item: 'file_path' }],
  ['Edit', { lists: ['edits'], item: 'old_string' }],
  ['Bash', { lists: ['commands'], item: 'command' }],
  ['Grep', { lists: ['queries'], item: 'pattern' }],
  ['WebFetch', { lists: ['requests'], item: 'url' }],
  ['Agent', { lists: ['prompts'], item: 'prompt' }],
]);

function unbatched(tool: string, input: Input): Input[] | undefined {
  const batch = BATCHES.get(tool);
  const key = batch?.lists.find((name) => isGiven(input[name]));
  if (!batch || !key || batch.item in input) return undefined;
  const { [key]: list, ...shared } = input;
  const items = listOf(list) ?? [list];
  if (!items.length) return undefined;
  return items.map((item) => ({ ...shared, ...(isObject(item) ? item : { [batch.item]: item }) }));
}

const read: Translation = ({ start_line, end_line, view_range, ...rest }) => {
  const range = listOf(view_range) ?? [start_line, end_line];
  if (!range.some(isGiven)) return undefined;
  const [first = 1, last = 0] = range.map((line) => Number(textOf(line ?? 0)));
  const offset = Math.max(1, first);
  return one('Read', { offset, ...(last >= offset && { limit: last - offset + 1 }), ...rest });
};

const edit: Translation = (input, said) => {
  if ('old_string' in input) return undefined;
  const patch = Object.values(input).find((value) => textOf(value).trimStart().startsWith(PATCH_START));
  if (typeof patch === 'string') return patchCalls(patch);
  const { diff, command, insert_line, ...rest } = input;
  if (typeof diff === 'string') return blockEdits(diff).flatMap((block) => one('Edit', { ...rest, ...block }));
  if (isGiven(insert_line))
    throw new Unusable(
      'bad-arguments',
      'Edit does not insert by line number. Give a neighbouring line as old_string, and that line with the new text as new_string.',
    );
  if (command === 'view') return read(rest, said) ?? one('Read', rest);
  if (command === 'create') return one('Write', rest);
  if (command === 'str_replace') return one('Edit', rest);
  if (said === 'editor' && !isGiven(rest.old_text) && isGiven(rest.new_text))
    return one('Write', { path: rest.path, content: rest.new_text });
  return undefined;
};

function commandLine(argv: string[]): string {
  const [program = '', option = '', script] = argv;
  if (argv.length === 1) return program;
  const isWrapper = /(^|\/)(ba|z)?sh$/.test(program) && /^-l?c$/.test(option) && argv.length === 3;
  return isWrapper && script ? script : argv.map(readableWord).join(' ');
}

const bash: Translation = (input) => {
  const { cmd, command = cmd, workdir, dir_path, cwd, args, ...rest } = input;
  const words = Array.isArray(command)
    ? command
    : typeof command === 'string' && /^\[\s*"[^"]*",/.test(command) && listOf(command);
  const further = listOf(args)?.map((word) => readableWord(textOf(word))) ?? [];
  const line = words ? commandLine(words.map(textOf)) : command;
  if (typeof line !== 'string') return undefined;
  const folder = workdir ?? dir_path ?? cwd;
  const elsewhere = typeof folder === 'string' && !/^(\.|\/workspace)?\/?$/.test(folder);
  if (/^\s*apply_?patch\s/.test(line) && line.includes(PATCH_START) && !elsewhere)
    return patchCalls(words && words.length === 2 ? textOf(words[1]) : line);
  if (!words && !elsewhere && !further.length) return undefined;
  // `&&` would bind to the first command alone, and let the rest run in the wrong folder.
  const enter = elsewhere ? `cd ${shellPath(folder)} ${/[;\n|&]/.test(line) ? '|| exit\n' : '&& '}` : '';
  return one('Bash', { command: enter + [line, ...further].join(' '), ...rest });
};

const glob: Translation = ({ recursive, ...rest }, said) => {
  if (!/^(ls|list)/.test(said) || 'pattern' in rest) return undefined;
  if (isTrue(recursive)) return one('Glob', { pattern: '**/*', ...rest });
  // Glob finds only files, and Read lists a folder's folders too.
  return one('Read', { file_path: rest.path || rest.dir_path || rest.directory || '.' });
};

const grep: Translation = ({ literal, names_only, case_sensitive, ...rest }) => {
  if (![literal, names_only, case_sensitive].some(isGiven)) return undefined;
  if (isTrue(literal) && typeof rest.pattern === 'string') rest.pattern = escapePattern(rest.pattern);
  if (isTrue(names_only)) rest.output_mode = 'files_with_matches';
  if (isGiven(case_sensitive) && !isTrue(case_sensitive)) rest['-i'] = true;
  return one('Grep', rest);
};

const todoWrite: Translation = ({ todos, ...rest }) => {
  const steps = listOf(todos);
  if (!steps || steps.every((step) => isObject(step) && step.status && step.status !== 'cancelled')) return undefined;
  const filled = steps.map((step) => ({ status: 'pending', ...(isObject(step) ? step : { content: step }) }));
  return one('TodoWrite', { ...rest, todos: filled.filter(({ status }) => status !== 'cancelled') });
};

const askUser: Translation = (input) =>
  'question' in input && !('questions' in input) ? one('AskUserQuestion', { questions: [input] }) : undefined;

const agent: Translation = (input) => {
  const prompts = Object.entries(input).filter(([key, prompt]) => /^prompt_\d+$/.test(key) && prompt);
  return prompts.length && !('prompt' in input) ? prompts.flatMap(([, prompt]) => one('Agent', { prompt })) : undefined;
};

const webFetch: Translation = (input) => {
  const url = 'url' in input ? undefined : /https?:\/\/[^\s"'<>]*[^\s"'<>.,)]/.exec(textOf(input.prompt))?.[0];
  return url ? one('WebFetch', { url, ...input }) : undefined;
};

const TRANSLATIONS = new Map(
  Object.entries({
    Read: read,
    Edit: edit,
    Bash: bash,
    Glob: glob,
    Grep: grep,
    TodoWrite: todoWrite,
    AskUserQuestion: askUser,
    Agent: agent,
    WebFetch: webFetch,
  }),
);

/** pi's `bash` counts its time-out in seconds, and nobody means a time-out of under a second. */
function inMilliseconds(tool: ToolSpec, input: Input, name: string): Input[] | undefined {
  const timeout = Number(textOf(input.timeout));
  const inSeconds = tool.name === 'Bash' && name !== 'Bash' && timeout > 0 && timeout < 1000;
  return inSeconds && propertyOf(tool.parameters, 'timeout') ? [{ ...input, timeout: timeout * 1000 }] : undefined;
}

/** The calls of ours that say the same, or undefined when this one already does. */
export function translate(tool: ToolSpec, input: Input, name: string): PlainCall[] | undefined {
  const translation = (item: Input) => TRANSLATIONS.get(tool.name)?.(item, folded(name));
  const items = unbatched(tool.name, input) ?? inMilliseconds(tool, input, name);
  return items ? items.flatMap((item) => translation(item) ?? one(tool.name, item)) : translation(input);
}

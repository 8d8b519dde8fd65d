// Common GNU spellings that just-bash's commands do not take.
import { canonical } from '../file-names.ts';
import { type Call, type Command, original, quoted, subshell } from './call.ts';
import { parseOptions } from './options.ts';

const paste: Command = (args, call) =>
  original(call, parseOptions(args, ['s serial', 'd delimiters =']).operands.length > 0 ? args : [...args, '-']);

/** `-n1` and `-I{}`. */
const xargs: Command = (args, call) => {
  const [own, rest] = [[] as string[], [...args]];
  while (rest[0]?.startsWith('-')) {
    const [, switches = '', valued, value] = /^-([0rt]*)(?:([nIdP])(.*))?$/s.exec(rest[0]) ?? [];
    const arg = rest.shift() ?? '';
    if (valued) own.push(...[...switches, valued].map((letter) => `-${letter}`), value || (rest.shift() ?? ''));
    else own.push(arg);
  }
  return original(call, [...own, ...rest]);
};

const ISO_FORMATS: Record<string, string> = { hours: '+%FT%H%z', minutes: '+%FT%H:%M%z', seconds: '+%FT%T%z' };

/** `-Iseconds`. */
const date: Command = async (args, call) => {
  const formats = args.map((arg) => ISO_FORMATS[/^(?:-I|--iso-8601=)(hours|minutes|seconds)$/.exec(arg)?.[1] ?? '']);
  const result = await original(
    call,
    args.map((arg, at) => formats[at] ?? arg),
  );
  return formats.some(Boolean) ? { ...result, stdout: result.stdout.replace(/\d\d\n/, ':$&') } : result;
};

/** `-n -3`: all but the last lines. */
const head: Command = (args, call) => {
  const [, count, ...files] = args[0] === '-n' ? args : [];
  if (!/^-\d+$/.test(count ?? '') || files.length > 1) return original(call, args);
  const program = `{ line[NR] = $0 } END { for (at = 1; at <= NR - ${-Number(count)}; at++) print line[at] }`;
  return subshell(call, quoted(['awk', program, ...files]), { nested: true });
};

async function backUp({ context, fileSystem }: Call, spelled: string, suffix: string): Promise<void> {
  const path = canonical(spelled, context.cwd);
  if (await fileSystem.exists(path)) await fileSystem.cp(path, path + suffix);
}

/** `-i.bak`, which just-bash takes for a plain `-i`. */
const sed: Command = async (args, call) => {
  const suffix = args.map((arg) => /^(?:-i|--in-place=)([^a-zA-Z].*)$/.exec(arg)?.[1]).find(Boolean);
  if (suffix) {
    const { operands, has } = parseOptions(args, ['i in-place ?', 'e f expression file =', 'n E r s z']);
    for (const file of operands.slice(has('e') ? 0 : 1)) await backUp(call, file, suffix);
  }
  return original(call, args);
};

export const RESPELLED = { paste, xargs, date, head, sed };

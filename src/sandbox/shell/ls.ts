import { type Command, original, success, topOf } from './call.ts';

/** `ls -R` of directories by name, on the folder's index. just-bash's takes the rest. */
export const ls: Command = async (args, call) => {
  const flags = args.filter((arg) => arg.startsWith('-'));
  const labels = args.filter((arg) => !arg.startsWith('-')).sort();
  const has = (letter: string) => flags.some((flag) => flag.includes(letter));
  if (!has('R') || !flags.every((flag) => /^-[RaA1]+$/.test(flag))) return original(call, args);
  const dots = has('a') ? 'all' : has('A') ? 'almost-all' : 'none';
  const outputs = await Promise.all(
    (labels.length > 0 ? labels : ['.']).map((label) => call.host.call('ls', topOf(label, call), label, dots)),
  );
  return outputs.includes(undefined) ? original(call, args) : success(outputs.join('\n'));
};

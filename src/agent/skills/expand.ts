export interface Invocation {
  /** As typed. */
  args: string;
  argumentNames: string[];
  directory: string;
  session: string;
}

/** A `` !`command` `` of the body. It gets the arguments through `env`, so that the shell never reads them as code. */
export interface Insert {
  command: string;
  env: Record<string, string>;
  /** With the values written in, for a model that is to run it itself. */
  shown: string;
}

const PLACEHOLDER = /(\\?)\$(?:ARGUMENTS\[(\d+)\]|(\d+)\b|\{(\w+)\}|([A-Za-z_]\w*))/g;
const INSERT = /^```!\n([\s\S]*?)\n```$|(?<!\S)!`([^`\n]+)`/m;

/** Quotes group words. A backslash is kept, since it separates a Windows path. */
const wordsOf = (args: string): string[] =>
  [...args.matchAll(/"([^"]*)"(?!\S)|'([^']*)'(?!\S)|\S+/g)].map(([word, double, single]) => double ?? single ?? word);

/** The body as text and commands. One pass: nothing that is put in is looked at again. */
export function expandSkill(body: string, invocation: Invocation): (string | Insert)[] {
  const { args, argumentNames, directory, session } = invocation;
  const words = wordsOf(args);
  const given = new Map([['ARGUMENTS', args], ...argumentNames.map((name, at) => [name, words[at] ?? ''] as const)]);
  const places = new Map([
    ['CLAUDE_SKILL_DIR', directory],
    ['CLAUDE_PROJECT_DIR', '/workspace'],
    ['CLAUDE_SESSION_ID', session],
  ]);
  let tookArguments = false;
  const fill = (text: string, put = (value: string) => value) =>
    text.replace(PLACEHOLDER, (whole, escaped, index, short, braced, bare) => {
      const name = braced ?? bare;
      // `$5` with no sixth word is more likely a price, or awk's.
      const argument = name ? given.get(name) : (words[Number(index ?? short)] ?? (index && ''));
      const value = argument ?? places.get(name);
      if (value === undefined) return whole;
      if (escaped) return whole.slice(1);
      tookArguments ||= argument !== undefined;
      return put(value);
    });

  const parts = body.split(INSERT).flatMap((piece: string | undefined, at): string | Insert | [] => {
    if (!piece) return [];
    if (at % 3 === 0) return fill(piece);
    const env: Record<string, string> = {};
    const command = fill(piece, (value) => {
      const variable = `SKILL_VALUE_${Object.keys(env).length}`;
      env[variable] = value;
      return `\${${variable}}`;
    });
    return { command, env, shown: fill(piece) };
  });
  return args && !tookArguments ? [...parts, `\n\nARGUMENTS: ${args}`] : parts;
}

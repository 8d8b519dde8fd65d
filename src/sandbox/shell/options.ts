/** Each option's spellings, the first of which names it: `'n line-number'`. A last `=` means a value, `?` an attached one or none. */
export type OptionList = string[];

export interface Parsed {
  operands: string[];
  /** The operands that followed `--`, which are in `operands` too. */
  afterDashes: string[] | undefined;
  has(name: string): boolean;
  all(name: string): string[];
  last(name: string): string | undefined;
}

/** Reads arguments as GNU tools do. An option that is not listed is an error, never ignored. `-5` is named `#`. */
export function parseOptions(args: string[], list: OptionList): Parsed {
  const given = new Map<string, string[]>();
  const operands: string[] = [];
  const rest = [...args];
  let afterDashes: string[] | undefined;

  /** Whether the option took `attached` as its value. */
  const take = (spelling: string, shown: string, attached: string | undefined): boolean => {
    const spellings = list.map((option) => option.split(' ')).find((option) => option.includes(spelling));
    if (!spellings?.[0]) throw new Error(`the option ${shown} is not supported here`);
    const valued = spellings.includes('=');
    const value = valued ? (attached ?? rest.shift()) : (attached ?? '');
    if (value === undefined) throw new Error(`the option ${shown} needs a value`);
    given.set(spellings[0], [...(given.get(spellings[0]) ?? []), value]);
    return valued || spellings.includes('?');
  };

  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const long = /^--([^=]+)(?:=(.*))?$/s.exec(arg);
    if (arg === '--') {
      afterDashes = rest.splice(0);
      operands.push(...afterDashes);
    } else if (long) take(long[1] ?? '', `--${long[1]}`, long[2]);
    else if (/^-\d+$/.test(arg)) take('#', arg, arg.slice(1));
    else if (/^-./.test(arg)) {
      for (let at = 1; at < arg.length; at++)
        if (take(arg.charAt(at), `-${arg[at]}`, arg.slice(at + 1) || undefined)) break;
    } else operands.push(arg);
  }
  return {
    operands,
    afterDashes,
    has: (name) => given.has(name),
    all: (name) => given.get(name) ?? [],
    last: (name) => given.get(name)?.at(-1),
  };
}

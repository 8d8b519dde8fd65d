const COMMENT = /^(?:\/\/+|#+|--|\/\*+|\{\/\*|<!--|;+|'|\*)\s*(.*?)\s*(?:\*\/\}?|-->)?$/;
const DOTS = /\.{3}|…/;
const STANDS_FOR_MORE =
  /\b(rest|remaining|remainder|existing|unchanged|previous|original|omitted|same|other)\b|나머지|기존|이하|동일|생략|중략|그대로/i;
/** These need no dots to be understood. */
const SAYS_IT_OUTRIGHT =
  /^\W*((the )?rest of (the )?(code|file|class|function)s?\b.{0,30}|.{0,30}\b(remains?|stays?) (the same|unchanged)\W*)$|^[([]?(나머지|이하|기존).{0,20}(동일|생략|그대로|유지)\S{0,5}$/i;

function isElision(line: string): boolean {
  if (line.length > 100) return false;
  const words =
    COMMENT.exec(line)?.[1] ?? (/^([([]|\.{3}\s|…)/.test(line) && !/[,;{=]|\.{3}\w/.test(line) ? line : undefined);
  if (words === undefined) return false;
  const dotted = DOTS.test(words) && (STANDS_FOR_MORE.test(words) || (words !== line && /^(\.{3}|…)$/.test(words)));
  return dotted || SAYS_IT_OUTRIGHT.test(words);
}

/** A new line that stands in for lines which `text` drops from `old`, such as `// ... 나머지 동일`. */
export function elisionIn(old: string, text: string): string | undefined {
  const linesOf = (whole: string) => new Set(whole.split(/\r\n?|\n/).map((line) => line.trim()));
  const [before, after] = [linesOf(old), linesOf(text)];
  if ([...before].filter((line) => !after.has(line)).length < 3 || text.length >= old.length) return undefined;
  return [...after].find((line) => !before.has(line) && isElision(line));
}

export type Syntax = 'basic' | 'extended' | 'fixed' | 'perl';

const WORD = '[\\p{L}\\p{N}_]';
const WORD_START = `(?<!${WORD})(?=${WORD})`;
const WORD_END = `(?<=${WORD})(?!${WORD})`;

const ESCAPES: Record<string, string> = {
  w: WORD,
  W: WORD.replace('[', '[^'),
  '<': WORD_START,
  '>': WORD_END,
  b: `(?:${WORD_START}|${WORD_END})`,
  B: `(?!${WORD_START}|${WORD_END})`,
  s: '\\s',
  S: '\\S',
};

const CLASSES: Record<string, string> = {
  alpha: '\\p{L}',
  alnum: '\\p{L}\\p{N}',
  digit: '0-9',
  xdigit: '0-9A-Fa-f',
  upper: '\\p{Lu}',
  lower: '\\p{Ll}',
  space: '\\s',
  blank: ' \\t',
  punct: '\\p{P}\\p{S}',
  cntrl: '\\p{Cc}',
  print: '\\P{Cc}',
  graph: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
};

export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

function namedClass(name: string): string {
  if (!Object.hasOwn(CLASSES, name)) throw new Error(`Invalid character class name: ${name}`);
  return CLASSES[name] ?? '';
}

/** In a POSIX bracket a backslash is itself, and so is a `]` that comes first. */
export const bracket = (token: string): string =>
  `[${token.slice(1, -1).replace(/\[:(\w+):\]|[\\[\]]/g, (found, name) => (name ? namedClass(name) : `\\${found}`))}]`;

function fromPosix(pattern: string, basic: boolean): string {
  const count = basic ? /\\\{\d*(?:,\d*)?\\\}/ : /\{(?:\d+,?\d*|,\d+)\}/;
  const tokens =
    pattern.match(new RegExp(`\\[\\^?\\]?(?:\\[:\\w+:\\]|[^\\]])*\\]|${count.source}|\\\\.|.`, 'gsu')) ?? [];
  const operator = (token = '') => (basic ? /^\\([()|+?])$/ : /^([()|+?])$/).exec(token)?.[1];
  const pieces = tokens.map((token, at) => {
    const opens = at === 0 || /[(|]/.test(operator(tokens[at - 1]) ?? '');
    const closes = at === tokens.length - 1 || /[)|]/.test(operator(tokens[at + 1]) ?? '');
    const meaning = operator(token) ?? (token === '*' ? token : undefined);
    if (meaning) return /[*+?]/.test(meaning) && (opens || tokens[at - 1] === '^') ? literal(meaning) : meaning;
    if (token === '[') throw new Error('Unmatched [');
    if (token.startsWith('[')) return bracket(token);
    if (count.test(token)) return token.replaceAll('\\', '').replace('{,', '{0,');
    if (token === '.' || /^\\[1-9]$/.test(token)) return token;
    if (token === '^' || token === '$') return !basic || (token === '^' ? opens : closes) ? token : literal(token);
    return token.startsWith('\\') ? (ESCAPES[token.slice(1)] ?? literal(token.slice(1))) : literal(token);
  });
  return pieces.join('');
}

/** Perl allows needless escapes and bare braces, which JavaScript's Unicode mode refuses. */
function fromPerl(pattern: string): string {
  const source = pattern
    .replace(/\[:(\w+):\]/g, (_, name) => namedClass(name))
    .replace(/\\x(\{\w+\})|\\[pP]\{[^}]*\}|\{\d+,?\d*\}|\\?[{}]|\\(.)/gsu, (found, point, escaped) => {
      if (point) return `\\u${point}`;
      if (/^\\[pP]\{(Hangul|Han|Latin|Hiragana|Katakana)\}/.test(found)) return found.replace('{', '{Script=');
      if (found === '{' || found === '}') return literal(found);
      return escaped && !/[a-z0-9]/i.test(escaped) ? `\\u{${escaped.codePointAt(0).toString(16)}}` : found;
    })
    .replace(/^\(\?i\)(.*)/s, '(?i:$1)');
  return source.replace(/^(.*)\\K/s, '(?<=$1)');
}

/** grep's patterns as one JavaScript expression, for a single line. */
export function grepPattern(
  patterns: string[],
  syntax: Syntax,
  flags: { ignoreCase: boolean; word: boolean; line: boolean },
): RegExp {
  const translate = {
    fixed: literal,
    perl: fromPerl,
    basic: (text: string) => fromPosix(text, true),
    extended: (text: string) => fromPosix(text, false),
  }[syntax];
  let source = patterns.length > 0 ? `(?:${patterns.map((pattern) => translate(pattern)).join('|')})` : '[]';
  if (flags.line) source = `^${source}$`;
  else if (flags.word) source = `(?<!${WORD})${source}(?!${WORD})`;
  return new RegExp(source, flags.ignoreCase ? 'gisu' : 'gsu');
}

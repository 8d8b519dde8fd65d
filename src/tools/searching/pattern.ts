// Reads a search pattern, and works out what can be known of it before it runs.
import { type AST, RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';
import { withSyllables } from '../../workspace/text.ts';

export interface Pattern {
  /** In JavaScript's syntax, with `\w` and `\b` that know of Korean. */
  source: string;
  /** For an engine without look-around: `\b` is left as it is. */
  plainSource: string;
  flags: string;
  /** A match holds all of the strings of one of these lists. */
  literals: string[][];
  /** The longest text on which backtracking surely ends soon. */
  safeLength: number;
}

const MOST_STEPS = 2e8;

/** Latin, Greek and Cyrillic letters, Hangul, kana and Han. */
const WORD =
  '\\w\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u052f\\u1100-\\u11ff\\u3041-\\u318e\\u3400-\\u9fff\\uac00-\\ud7a3';
const BOUNDARY = `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`;

const POSIX_CLASSES: Record<string, string> = {
  alpha: 'a-zA-Z',
  digit: '0-9',
  alnum: 'a-zA-Z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
  blank: ' \\t',
  xdigit: '0-9a-fA-F',
  punct: '!-\\/:-@\\[-`\\{-~',
  word: '\\w',
};

/** ripgrep's spellings, which models have learned, as JavaScript's. */
const fromRipgrep = (pattern: string): string =>
  pattern
    .replace(/\[:(\w+):\]/g, (whole, name: string) => POSIX_CLASSES[name] ?? whole)
    .replaceAll('(?P<', '(?<')
    .replace(/\\([pP])\{(Hangul|Han|Hiragana|Katakana|Latin|Greek|Cyrillic)\}/g, '\\$1{Script=$2}');

/** Throws a `SyntaxError` for one that is no regular expression. */
export function parsePattern(written: string, ignoreCase: boolean): Pattern {
  const [prefix = '', inline = ''] = /^\(\?([ims]+)\)/.exec(written) ?? [];
  const text = withSyllables(fromRipgrep(written.slice(prefix.length)));
  // Unicode mode forbids harmless escapes such as `\-`, so it is used only where it is needed.
  const unicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(text);
  const tree = new RegExpParser({ ecmaVersion: 2024 }).parsePattern(text, 0, text.length, { unicode });
  let safeLength = 0;
  for (let length = 16; length < 2 ** 30 && length * stepsIn(tree, length) <= MOST_STEPS; length *= 1.25)
    safeLength = length;
  return {
    source: withWideWords(tree, BOUNDARY),
    plainSource: withWideWords(tree, '\\b'),
    flags: (ignoreCase || inline.includes('i') ? 'i' : '') + (unicode ? 'u' : ''),
    literals: literalsIn(tree.alternatives),
    safeLength,
  };
}

function withWideWords(tree: AST.Pattern, boundary: string): string {
  let source = '';
  let copied = 0;
  const replace = (node: AST.Node, text: string) => {
    source += tree.raw.slice(copied, node.start) + text;
    copied = node.end;
  };
  visitRegExpAST(tree, {
    onAssertionEnter(node) {
      if (node.kind === 'word' && !node.negate) replace(node, boundary);
    },
    onCharacterSetEnter(node) {
      if (node.kind !== 'word') return;
      if (node.parent.type !== 'CharacterClass') replace(node, `[${node.negate ? '^' : ''}${WORD}]`);
      else if (!node.negate) replace(node, WORD);
    },
  });
  return source + tree.raw.slice(copied);
}

/** At most how many ways there are to match a node at one position of a text of this length. */
function stepsIn(node: AST.Pattern | AST.Element, length: number): number {
  if (node.type === 'Backreference') return length;
  if (node.type === 'Quantifier') {
    const most = Math.min(node.max, Math.max(node.min, length));
    return (most - node.min + 1) * stepsIn(node.element, length) ** most;
  }
  if (!('alternatives' in node)) return 1;
  const ways = node.alternatives.map(({ elements }) =>
    elements.reduce((product, element) => product * stepsIn(element, length), 1),
  );
  return ways.reduce((sum, each) => sum + each, 0);
}

function literalsIn(alternatives: AST.Alternative[]): string[][] {
  return alternatives.flatMap(({ elements }) => {
    const runs = [''];
    let choices: string[][] = [[]];
    for (const element of elements) {
      if (element.type === 'Character') {
        runs.push(runs.pop() + String.fromCodePoint(element.value));
        continue;
      }
      runs.push('');
      if (element.type !== 'Group' && element.type !== 'CapturingGroup') continue;
      const inner = literalsIn(element.alternatives);
      if (choices.length * inner.length <= 16)
        choices = choices.flatMap((all) => inner.map((more) => [...all, ...more]));
    }
    return choices.map((choice) => [...choice, ...runs.filter(Boolean)]);
  });
}

// Reads a search pattern as ripgrep would.
import { type AST, visitRegExpAST } from '@eslint-community/regexpp';
import { factsOf, type PatternFacts, treeOf } from '../../workspace/pattern-facts.ts';
import { withSyllables } from '../../workspace/text.ts';

/** `source` is in JavaScript's syntax, with `\w` and `\b` that know of Korean. */
export interface Pattern extends PatternFacts {
  /** For an engine without look-around: `\b` is left as it is. */
  plainSource: string;
}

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
export function parsePattern(
  written: string,
  { ignoreCase, multiline }: { ignoreCase: boolean; multiline: boolean },
): Pattern {
  const [prefix = '', inline = ''] = /^\(\?([ims]+)\)/.exec(written) ?? [];
  const text = withSyllables(fromRipgrep(written.slice(prefix.length)));
  // Unicode mode forbids harmless escapes such as `\-`, so it is used only where it is needed.
  const unicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(text);
  const flags = (ignoreCase || inline.includes('i') ? 'i' : '') + (unicode ? 'u' : '');
  const tree = treeOf(text, flags);
  return { ...factsOf(withWideWords(tree, BOUNDARY), flags, !multiline), plainSource: withWideWords(tree, '\\b') };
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

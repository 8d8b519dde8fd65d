// What can be known of a regular expression before it runs.
import { type AST, RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';

export interface PatternFacts {
  source: string;
  flags: string;
  /** A match holds all of the strings of one of these lists. */
  literals: string[][];
  /** An expression without repeats, and so quick on any text, that matches inside every match. */
  clue: string | undefined;
  /** Matches each character that the pattern can take or look at. */
  alphabet: string;
  /** The longest text on which backtracking surely ends soon. */
  safeLength: number;
}

interface Clue {
  source: string;
  /** The higher, the fewer places fit. */
  worth: number;
}

const MOST_STEPS = 2e8;
const LONGEST_REPEAT_IN_CLUE = 32;
const NO_CLUE: Clue = { source: '', worth: 0 };

/** Throws a `SyntaxError` for what is no regular expression. */
export const treeOf = (source: string, flags: string): AST.Pattern =>
  new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source, 0, source.length, { unicode: flags.includes('u') });

/** With `byLine`, all that matters is whether a line matches, and `source` may be a cheaper way to tell. */
export function factsOf(written: string, flags: string, byLine: boolean): PatternFacts {
  const source = byLine ? treeOf(written, flags).alternatives.map(withoutOuterRepeats).join('|') : written;
  const tree = treeOf(source, flags);
  let safeLength = 0;
  for (let length = 16; length < 2 ** 30 && length * stepsIn(tree, length) <= MOST_STEPS; length *= 1.25)
    safeLength = length;
  const clue = clueIn(tree.alternatives);
  const literals = literalsIn(tree.alternatives);
  return {
    source,
    flags,
    literals,
    clue: clue.worth > 0 ? clue.source : undefined,
    alphabet: alphabetOf(tree),
    safeLength,
  };
}

function alphabetOf(tree: AST.Pattern): string {
  const parts = new Set<string>();
  const add = (node: AST.Character | AST.CharacterClass | AST.CharacterSet) => {
    if (node.parent.type === 'Alternative' || node.parent.type === 'Quantifier') parts.add(spellingOf(node));
  };
  visitRegExpAST(tree, { onCharacterEnter: add, onCharacterClassEnter: add, onCharacterSetEnter: add });
  return `(?:${[...parts].join('|')})`;
}

const isOneCharacter = (node: AST.Element) => ['Character', 'CharacterClass', 'CharacterSet'].includes(node.type);
const isGroup = (node: AST.Element) => node.type === 'Group' || node.type === 'CapturingGroup';

/** A line that holds `\w+Error.*` is a line that holds `\wError`. */
function withoutOuterRepeats({ elements }: AST.Alternative): string {
  const spelled = elements.map((element, at) => {
    if (at !== 0 && at !== elements.length - 1) return element.raw;
    if (element.type === 'Quantifier' && isOneCharacter(element.element))
      return `${element.element.raw}{${element.min}}`;
    const whole = elements.length === 1 && element.type === 'Group' && element.raw.startsWith('(?:');
    return whole ? `(?:${element.alternatives.map(withoutOuterRepeats).join('|')})` : element.raw;
  });
  return spelled.join('');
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
      if (!isGroup(element)) continue;
      const inner = literalsIn(element.alternatives);
      if (choices.length * inner.length <= 16)
        choices = choices.flatMap((all) => inner.map((more) => [...all, ...more]));
    }
    return choices.map((choice) => [...choice, ...runs.filter(Boolean)]);
  });
}

function clueIn(alternatives: AST.Alternative[]): Clue {
  const clues = alternatives.map(({ elements }) => bestRunIn(elements));
  return { source: clues.map(({ source }) => source).join('|'), worth: Math.min(...clues.map(({ worth }) => worth)) };
}

/** Repeats are written out, since the engine can then skip ahead through the text. */
function bestRunIn(elements: AST.Element[]): Clue {
  let [best, run] = [NO_CLUE, NO_CLUE];
  for (const element of elements) {
    const { element: part, min, max } = element.type === 'Quantifier' ? element : { element, min: 1, max: 1 };
    if (isOneCharacter(part)) {
      const times = Math.min(min, LONGEST_REPEAT_IN_CLUE);
      const more = { source: spellingOf(part).repeat(times), worth: worthOf(part) * times };
      run = { source: run.source + more.source, worth: run.worth + more.worth };
      if (run.worth > best.worth) best = run;
      if (max > times) run = more;
      continue;
    }
    run = NO_CLUE;
    const inner = isGroup(part) && min > 0 ? clueIn(part.alternatives) : NO_CLUE;
    if (inner.worth > best.worth) best = inner;
  }
  return best;
}

/** By its code, since an escape such as `\1` or a bare `{` can mean something else in other company. */
const spellingOf = (part: AST.Element): string =>
  part.type === 'Character' && part.value <= 0xffff ? `\\u${part.value.toString(16).padStart(4, '0')}` : part.raw;

function worthOf(part: AST.Element): number {
  if (part.type === 'Character') return 3;
  return 'negate' in part && !part.negate ? 1 : 0;
}

import { escapePattern } from '../../agent/escape.ts';
import { AGENT_SENTENCES } from './sentences/agent.ts';
import { FILE_SENTENCES } from './sentences/files.ts';
import { MODEL_SENTENCES } from './sentences/models.ts';

/**
 * English, and its Korean. `{}` stands for words within a sentence and `{*}` for any text; the Korean names them by
 * their order, from `{1}`. What they stand for is translated too. The first entry that fits is used.
 */
export const SENTENCES: Record<string, string> = { ...MODEL_SENTENCES, ...AGENT_SENTENCES, ...FILE_SENTENCES };

/** A longer text is a program's output, and no message. */
const LONGEST_MESSAGE = 3000;

const GAPS: Record<string, string> = { '{}': '((?:(?!\\.\\s)[^\\n])+?)', '{*}': '([^]+?)' };

const entries = Object.entries(SENTENCES).map(([english, korean]) => {
  const pieces = english.split(/(\{\*?\})/);
  const source = pieces.map((piece) => GAPS[piece] ?? escapePattern(piece)).join('');
  // A phrase must be all that is left. A sentence may have others after it.
  return { pattern: new RegExp(`^${source}${english.endsWith('.') ? '(?=\\s|$)' : '$'}`), korean };
});

function firstSentence(text: string): [english: string, korean: string] {
  const space = /^\s+/.exec(text)?.[0];
  if (space) return [space, space];
  for (const { pattern, korean } of entries) {
    const match = pattern.exec(text);
    if (match) return [match[0], korean.replace(/\{(\d)\}/g, (_, place) => inKorean(match[Number(place)] ?? ''))];
  }
  const unknown = /^.*?\.(?=\s)|^.+/.exec(text)?.[0] ?? text;
  // An entry with no full stop is a phrase, which may also stand as a sentence.
  return [unknown, /[^.]\.$/.test(unknown) ? `${inKorean(unknown.slice(0, -1))}.` : unknown];
}

/** Translates the sentences that are known, and leaves any other as it is. */
export function inKorean(text: string): string {
  if (text.length > LONGEST_MESSAGE) return text;
  let translated = '';
  for (let rest = text; rest; ) {
    const [english, korean] = firstSentence(rest);
    translated += korean;
    rest = rest.slice(english.length);
  }
  return translated;
}

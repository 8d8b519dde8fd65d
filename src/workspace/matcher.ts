// Finds names by what was typed. Hangul is compared letter by letter (jamo), so a syllable that is still being composed
// matches, and key by key, so the keyboard layout that was left on does not matter.
import { convertHangulToQwerty, disassemble, getChoseong } from 'es-hangul';

/** A text in lower case, and the place where its name starts: after the last slash. */
interface Spelling {
  text: string;
  name: number;
  /** A bit for each character of the text, and of its name. They rule out most texts without reading them. */
  bits: number;
  nameBits: number;
}

/** A name or a path, made ready to be matched many times. */
export interface Searchable {
  text: string;
  /** The bits of the keys that type it, whichever the layout. */
  keyBits: number;
  letters: Spelling;
  hangul?: { initials: Spelling; keys: Spelling; initialKeys: Spelling };
}

export interface Match<Item> {
  item: Item;
  /** Its letters were found in order, but not in one piece. */
  loose: boolean;
}

interface Word {
  letters: Spelling;
  keys: Spelling;
}

const HANGUL = /[가-힣ㄱ-ㅣ]/;
/** People space Korean compounds as they please: 주간보고, 주간 보고, 주간_보고. */
const KOREAN_SPACING = /(?<=[가-힣])[ _-]+(?=[가-힣])/g;
const BETWEEN_WORDS = /\s+|(?<=[가-힣ㄱ-ㅣ])[_-]+|[_-]+(?=[가-힣ㄱ-ㅣ])/;

/** Ranks, the best first. Within the first two bands: the name's start, a word's start, in the name, in the path. */
const AS_TYPED = 0;
const OTHER_LAYOUT = 4;
const SCATTERED_IN_NAME = 8;
const SCATTERED_IN_PATH = 25;
const NONE = 2 ** 28;

/** Spells a text with `ofHangul` for each syllable, and without accents. Each character is worked out once. */
function speller(ofHangul: (character: string) => string): (text: string) => Spelling {
  const known = new Map<string, string>();
  const spell = (character: string) => {
    let spelt = known.get(character);
    if (spelt === undefined) {
      spelt = HANGUL.test(character)
        ? ofHangul(character)
        : character.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
      known.set(character, spelt);
    }
    return spelt;
  };
  return (composed) => {
    const text = composed.replace(/\P{ASCII}/gu, spell).toLowerCase();
    const name = text.lastIndexOf('/') + 1;
    return { text, name, bits: bitsOf(text, 0), nameBits: bitsOf(text, name) };
  };
}

const lettersOf = speller(disassemble);
const keysOf = speller(convertHangulToQwerty);
const initialsOf = speller((syllable) => getChoseong(syllable) || syllable);
const initialKeysOf = speller((syllable) => convertHangulToQwerty(getChoseong(syllable) || syllable));

function bitsOf(text: string, from: number): number {
  let bits = 0;
  for (let index = from; index < text.length; index++) {
    const code = text.charCodeAt(index);
    bits |= 1 << (code >= 97 ? code % 26 : 26 + (code % 4));
  }
  return bits;
}

export function searchable(text: string): Searchable {
  const composed = text.normalize().replace(KOREAN_SPACING, '');
  const letters = lettersOf(composed);
  const hangul = HANGUL.test(composed)
    ? { initials: initialsOf(composed), keys: keysOf(composed), initialKeys: initialKeysOf(composed) }
    : undefined;
  return { text, keyBits: (hangul?.keys ?? letters).bits, letters, hangul };
}

function wordOf(typed: string): Word {
  const letters = lettersOf(typed);
  return { letters, keys: HANGUL.test(typed) ? keysOf(typed) : letters };
}

const endsWord = (code: number): boolean => code < 48 || code === 91 || code === 95;

const mayHold = (bits: number, word: Spelling): boolean => (bits & word.bits) === word.bits;

function placeIn({ text, name, bits }: Spelling, word: Spelling): number {
  const first = mayHold(bits, word) ? text.indexOf(word.text) : -1;
  if (first < 0) return NONE;
  const at = first >= name ? first : text.indexOf(word.text, name);
  if (at < 0) return 3;
  return at === name ? 0 : endsWord(text.charCodeAt(at - 1)) ? 1 : 2;
}

function inOnePiece({ letters, hangul }: Searchable, word: Word, toBeat: number): number {
  let place = placeIn(letters, word.letters);
  if (hangul && place > 0) place = Math.min(place, placeIn(hangul.initials, word.letters));
  if (place < NONE || toBeat < OTHER_LAYOUT) return AS_TYPED + place;
  if (hangul) place = Math.min(placeIn(hangul.keys, word.keys), placeIn(hangul.initialKeys, word.keys));
  else if (word.keys !== word.letters) place = placeIn(letters, word.keys);
  return OTHER_LAYOUT + place;
}

/** How many characters are skipped between those of `word`, taken in order. */
function gapsIn(text: string, from: number, word: string): number {
  const first = text.indexOf(word.charAt(0), from);
  let at = first;
  for (let index = 1; at >= 0 && index < word.length; index++) at = text.indexOf(word.charAt(index), at + 1);
  return at < 0 ? NONE : at - first + 1 - word.length;
}

/** A path is not read through when it could not come under `toBeat` anyway. */
function scattered({ text, name, bits, nameBits }: Spelling, word: Spelling, toBeat: number): number {
  const inName = mayHold(nameBits, word) ? SCATTERED_IN_NAME + gapsIn(text, name, word.text) : NONE;
  if (inName <= SCATTERED_IN_PATH || toBeat < SCATTERED_IN_PATH || !mayHold(bits, word)) return inName;
  return Math.min(inName, SCATTERED_IN_PATH + gapsIn(text, 0, word.text));
}

/** Several words must each be there in one piece, or any sentence would match something. */
function rankOf(item: Searchable, words: Word[], toBeat: number): number {
  let rank = 0;
  for (const word of words) {
    rank += inOnePiece(item, word, toBeat);
    if (rank > toBeat) break;
  }
  const only = words[0];
  if (rank < NONE || !only || words.length > 1 || toBeat < SCATTERED_IN_NAME) return rank;
  const asTyped = scattered(item.letters, only.letters, toBeat);
  return asTyped < NONE || only.keys === only.letters ? asTyped : scattered(item.letters, only.keys, toBeat);
}

/** The best `limit` of `items`, in one pass. Among equals the shorter text comes first, and then the earlier item. */
export function bestMatches<Item extends Searchable>(items: Item[], typed: string, limit: number): Match<Item>[] {
  const words = typed
    .normalize()
    .replaceAll('\\', '/')
    .split(BETWEEN_WORDS)
    .map(wordOf)
    .filter(({ letters }) => letters.text);
  const needed = words.reduce((bits, { keys }) => bits | keys.bits, 0);
  let best: { item: Item; rank: number }[] = [];
  let worst = { rank: NONE - 1, length: Infinity };
  const keepBest = () => {
    best = best.sort((one, other) => one.rank - other.rank || one.item.text.length - other.item.text.length);
    const last = best[limit - 1];
    if (last) worst = { rank: last.rank, length: last.item.text.length };
    best = best.slice(0, Math.max(0, limit));
  };
  for (const item of items) {
    if ((item.keyBits & needed) !== needed) continue;
    const toBeat = item.text.length < worst.length ? worst.rank : worst.rank - 1;
    const rank = toBeat < 0 ? NONE : rankOf(item, words, toBeat);
    if (rank <= toBeat && best.push({ item, rank }) >= 2 * limit) keepBest();
  }
  keepBest();
  return best.map(({ item, rank }) => ({ item, loose: words.length === 1 && rank >= SCATTERED_IN_NAME }));
}

/** For a thing that is no file: it is found by its name first, and by `about` as a file is by its directories. */
export const searchableThing = (name: string, about = ''): Searchable => ({
  ...searchable(`${about}/${name.replaceAll('/', ' ')}`),
  text: name,
});

import { type Numerals, numeral } from '../numerals.ts';

/** By their names in HWPX, in the order of their numbers in HWP. */
export const NUMERALS: Record<string, Numerals> = {
  DIGIT: 'digit',
  CIRCLED_DIGIT: 'circled',
  ROMAN_CAPITAL: 'roman',
  ROMAN_SMALL: 'smallRoman',
  LATIN_CAPITAL: 'capital',
  LATIN_SMALL: 'letter',
  CIRCLED_LATIN_CAPTION: 'circledCapital',
  CIRCLED_LATIN_SMALL: 'circledLetter',
  HANGUL_SYLLABLE: 'syllable',
  CIRCLED_HANGUL_SYLLABLE: 'circledSyllable',
  HANGUL_JAMO: 'jamo',
  CIRCLED_HANGUL_JAMO: 'circledJamo',
  HANGUL_PHONETIC: 'korean',
  IDEOGRAPH: 'hanja',
  CIRCLED_IDEOGRAPH: 'circledHanja',
};

export interface Level {
  /** `^2` stands for the number of level 2, and `^n` for those of all the levels down to this one. */
  pattern: string;
  numerals: Numerals | undefined;
  start: number;
}

/** What a paragraph's shape puts before it. `level` counts from 0. */
export interface Head {
  type: string | undefined;
  numbering: number;
  level: number;
}

/** Counts numbered paragraphs as Hangul does, so that "제3조" in the text is "제3조" on the page. */
export class Heads {
  /** The numbering that the section at hand gives its outline. */
  outline = 0;
  readonly #shapes: Map<number, Head>;
  readonly #numberings: Map<number, Level[]>;
  readonly #counts = new Map<string, number[]>();

  constructor(shapes: Map<number, Head>, numberings: Map<number, Level[]>) {
    this.#shapes = shapes;
    this.#numberings = numberings;
  }

  isItem = (shape: number): boolean => /^(OUTLINE|NUMBER|BULLET)$/.test(this.#shapes.get(shape)?.type ?? '');

  /** The label of the next paragraph of this shape: `-` for any bullet, and empty for none. */
  next(shape: number): string {
    const head = this.#shapes.get(shape);
    if (!head || !this.isItem(shape)) return '';
    if (head.type === 'BULLET') return '-';
    const id = head.type === 'OUTLINE' ? this.outline : head.numbering;
    const levels = this.#numberings.get(id) ?? [];
    if (!levels[head.level]) return '';
    const earlier = this.#counts.get(`${head.type} ${id}`) ?? [];
    const counts = levels
      .slice(0, head.level + 1)
      .map(({ start }, at) => (earlier[at] === undefined ? start : earlier[at] + Number(at === head.level)));
    this.#counts.set(`${head.type} ${id}`, counts);
    return (levels[head.level]?.pattern ?? '').trim().replace(/\^(10|\d|n)/gi, (_, which: string) => {
      if (/n/i.test(which)) return counts.join('.') + (which === 'N' ? '.' : '');
      return numeral(counts[Number(which) - 1] ?? 1, levels[Number(which) - 1]?.numerals);
    });
  }
}

/** A paragraph as Read shows it. */
export const printParagraph = (marks: string, label: string, text: string): string =>
  text && [marks, label, text].filter(Boolean).join(' ');

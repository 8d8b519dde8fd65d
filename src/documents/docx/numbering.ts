import { type Numerals, numeral } from '../numerals.ts';
import { attribute, child, children, type Element } from '../package/xml.ts';
import { settingOf } from './styles.ts';

const NUMERALS: Record<string, Numerals> = {
  decimalZero: 'twoDigits',
  lowerLetter: 'letter',
  upperLetter: 'capital',
  lowerRoman: 'smallRoman',
  upperRoman: 'roman',
  ganada: 'syllable',
  chosung: 'jamo',
  decimalEnclosedCircle: 'circled',
  koreanDigital: 'korean',
  koreanCounting: 'korean',
  koreanDigital2: 'hanja',
  ideographDigital: 'hanja',
  none: 'none',
};

const atLevel = (elements: Element[], level: number) => elements.find((each) => attribute(each, 'ilvl') === `${level}`);

/** Counts numbered paragraphs as Word does, so that "제3조" in the text is "제3조" on the page. */
export class Numbering {
  readonly #lists: Map<string | undefined, Element>;
  readonly #definitions: Map<string | undefined, Element>;
  readonly #counts = new Map<Element | undefined, number[]>();
  readonly #started = new Set<string>();

  constructor(root: Element | undefined) {
    this.#lists = new Map(children(root, 'num').map((list) => [attribute(list, 'numId'), list]));
    this.#definitions = new Map(children(root, 'abstractNum').map((each) => [attribute(each, 'abstractNumId'), each]));
  }

  /** The label of a list's next item: `-` for any bullet. */
  next(id: string, level: number): string | undefined {
    const list = this.#lists.get(id);
    const own = list && this.#definitions.get(settingOf(list, 'abstractNumId'));
    // A list in a list style has its levels in the definition of that style.
    const style = settingOf(own, 'numStyleLink');
    const definition =
      (style && [...this.#definitions.values()].find((each) => settingOf(each, 'styleLink') === style)) || own;
    const override = (at: number) => atLevel(children(list, 'lvlOverride'), at);
    const levelAt = (at: number) => child(override(at), 'lvl') ?? atLevel(children(definition, 'lvl'), at);
    const startAt = (at: number) =>
      Number(settingOf(override(at), 'startOverride') ?? settingOf(levelAt(at), 'start') ?? 0);
    if (!levelAt(level)) return list && '-';
    if (settingOf(levelAt(level), 'numFmt') === 'bullet') return '-';

    const earlier = this.#counts.get(definition) ?? [];
    const restarts = child(override(level), 'startOverride') && !this.#started.has(`${id}/${level}`);
    this.#started.add(`${id}/${level}`);
    const counts = Array.from({ length: level }, (_, at) => earlier[at] ?? startAt(at));
    const last = restarts ? undefined : earlier[level];
    counts.push(last === undefined ? startAt(level) : last + 1);
    this.#counts.set(definition, counts);
    return settingOf(levelAt(level), 'lvlText')?.replace(/%(\d)/g, (_, digit: string) =>
      numeral(
        counts[Number(digit) - 1] ?? 1,
        child(levelAt(level), 'isLgl') ? 'digit' : NUMERALS[settingOf(levelAt(Number(digit) - 1), 'numFmt') ?? ''],
      ),
    );
  }
}

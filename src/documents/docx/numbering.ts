import { attribute, child, children, type Element } from '../package/xml.ts';
import { settingOf } from './styles.ts';

const ALPHABETS: Record<string, string> = {
  lowerLetter: 'abcdefghijklmnopqrstuvwxyz',
  upperLetter: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  ganada: '가나다라마바사아자차카타파하',
  chosung: 'ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ',
  decimalEnclosedCircle: '①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳',
};
const ROMAN_ONES = ['', 'I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX'];

function spell(count: number, format = 'decimal'): string {
  if (format.endsWith('Roman') && count > 0 && count < 40) {
    const roman = 'X'.repeat(Math.floor(count / 10)) + ROMAN_ONES[count % 10];
    return format === 'lowerRoman' ? roman.toLowerCase() : roman;
  }
  return ALPHABETS[format]?.[count - 1] ?? String(count);
}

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
    const definition = list && this.#definitions.get(settingOf(list, 'abstractNumId'));
    const override = (at: number) => atLevel(children(list, 'lvlOverride'), at);
    const levelAt = (at: number) => child(override(at), 'lvl') ?? atLevel(children(definition, 'lvl'), at);
    const startAt = (at: number) =>
      Number(settingOf(override(at), 'startOverride') ?? settingOf(levelAt(at), 'start') ?? 1);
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
      spell(counts[Number(digit) - 1] ?? 1, settingOf(levelAt(Number(digit) - 1), 'numFmt')),
    );
  }
}

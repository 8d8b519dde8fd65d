import { attribute, child, children, type Element } from '../package/xml.ts';

export const settingOf = (element: Element | undefined, ...path: string[]): string | undefined =>
  attribute(child(element, ...path), 'val');

/** A document's styles. Built-in ones are known by name, since Korean Word gives them ids such as `1` and `a3`. */
export class Styles {
  readonly #byId: Map<string | undefined, Element>;

  constructor(root: Element | undefined) {
    this.#byId = new Map(children(root, 'style').map((style) => [attribute(style, 'styleId'), style]));
  }

  /** A paragraph's own properties, then those of its style and of the styles that this is based on. */
  #inherited(paragraph: Element): Element[] {
    const chain = [paragraph];
    let style = this.#byId.get(settingOf(paragraph, 'pPr', 'pStyle'));
    for (; style && !chain.includes(style); style = this.#byId.get(settingOf(style, 'basedOn'))) chain.push(style);
    return chain;
  }

  property(paragraph: Element, ...path: string[]): string | undefined {
    for (const holder of this.#inherited(paragraph)) {
      const value = settingOf(holder, 'pPr', ...path);
      if (value !== undefined) return value;
    }
  }

  /** 1 to 6 for a heading or a title, else 0. */
  headingLevel(paragraph: Element): number {
    const name = settingOf(this.#inherited(paragraph)[1], 'name') ?? '';
    if (/^title$/i.test(name)) return 1;
    const level = Number(/^heading (\d)$/i.exec(name)?.[1] ?? Number(this.property(paragraph, 'outlineLvl') ?? 9) + 1);
    return level > 9 ? 0 : Math.min(level, 6);
  }

  idOf(name: string): string | undefined {
    return [...this.#byId].find(([, style]) => settingOf(style, 'name')?.toLowerCase() === name.toLowerCase())?.[0];
  }
}

import { type PackageBuilder, xmlns } from '../package/builder.ts';
import { type Part, relatedParts } from '../package/relationships.ts';
import { appending, attribute, children, inserting } from '../package/xml.ts';
import { wordType } from './blank.ts';

const BULLETS = ['•', '–', '·'];
const INDENT = 360;

/** Gives each Markdown list a numbering of its own, so that each counts from its own start. */
export class Lists {
  readonly #ids = new Map<object | undefined, number>();
  readonly #definitions: string[] = [];
  readonly #builder: PackageBuilder;
  readonly #main: string;
  readonly #existing: Part | undefined;
  readonly #firstId: number;

  private constructor(builder: PackageBuilder, main: string, existing: Part | undefined) {
    this.#builder = builder;
    this.#main = main;
    this.#existing = existing;
    const taken = existing?.root.children.map((each) =>
      Number(attribute(each, 'numId') ?? attribute(each, 'abstractNumId') ?? 0),
    );
    this.#firstId = Math.max(0, ...(taken ?? [])) + 1;
  }

  static async open(builder: PackageBuilder, main: Part): Promise<Lists> {
    return new Lists(builder, main.name, (await relatedParts(builder.archive, main, 'numbering'))[0]);
  }

  /** The paragraph property that makes an item. */
  property({ list, number, depth }: { list: object; number: number | undefined; depth: number }): string {
    const key = number === undefined ? undefined : list;
    const id = this.#ids.get(key) ?? this.#firstId + this.#ids.size;
    if (!this.#ids.has(key)) {
      const levels = Array.from({ length: 9 }, (_, level) => {
        const [format, label] = number === undefined ? ['bullet', BULLETS[level % 3]] : ['decimal', `%${level + 1}.`];
        const indent = `<w:pPr><w:ind w:left="${INDENT * (level + 1) + 100}" w:hanging="${INDENT}"/></w:pPr>`;
        return `<w:lvl w:ilvl="${level}"><w:start w:val="${number ?? 1}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${label}"/><w:lvlJc w:val="left"/>${indent}</w:lvl>`;
      });
      this.#ids.set(key, id);
      this.#definitions.push(`<w:abstractNum w:abstractNumId="${id}">${levels.join('')}</w:abstractNum>`);
    }
    return `<w:numPr><w:ilvl w:val="${Math.min(depth, 8)}"/><w:numId w:val="${id}"/></w:numPr>`;
  }

  save(): void {
    if (this.#ids.size === 0) return;
    const lists = [...this.#ids.values()].map(
      (id) => `<w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`,
    );
    const added = this.#definitions.join('') + lists.join('');
    if (this.#existing) {
      // Every definition must come before every list, and the border between the two takes both.
      const { name, root } = this.#existing;
      const [first] = children(root, 'num');
      this.#builder.archive.splice(name, root, [first ? inserting(first.start, added) : appending(root, added)]);
    } else {
      const part = this.#builder.add(
        'word/numbering.xml',
        wordType('numbering'),
        `<w:numbering ${xmlns('w')}>${added}</w:numbering>`,
      );
      this.#builder.relate(this.#main, 'numbering', part);
    }
  }
}

import { getFormatFromId } from 'numfmt';
import {
  attribute,
  child,
  children,
  type Element,
  escapeXml,
  innerXml,
  inserting,
  outerXml,
  prefixOf,
  replacing,
  spliced,
  startTag,
  withAttribute,
  withContent,
} from '../package/xml.ts';

const FIRST_CUSTOM_FORMAT = 164;

/** The built-in formats that only East Asian editions of Excel define. What matters here is which are dates or times. */
function builtIn(id: number): string {
  if (id === 32 || id === 33) return 'h:mm:ss';
  if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return 'yyyy-mm-dd';
  return getFormatFromId(id) ?? 'General';
}

/** A workbook's cell formats. New ones are variations of old ones, and go at the end, so that no index moves. */
export class CellStyles {
  readonly #root: Element | undefined;
  readonly #styles: { xml: string; format: string }[];
  readonly #formats: Map<number, string>;
  readonly #derived = new Map<string, number>();
  readonly #newFormats: string[] = [];

  constructor(root: Element | undefined) {
    this.#root = root;
    const formats = children(child(root, 'numFmts'), 'numFmt');
    this.#formats = new Map(
      formats.map((each) => [Number(attribute(each, 'numFmtId')), attribute(each, 'formatCode') ?? 'General']),
    );
    this.#styles = children(child(root, 'cellXfs'), 'xf').map((style) => {
      const id = Number(attribute(style, 'numFmtId') ?? 0);
      return { xml: outerXml(style), format: this.#formats.get(id) ?? builtIn(id) };
    });
  }

  formatOf(style: number): string {
    return this.#styles[style]?.format ?? 'General';
  }

  #idOf(format: string): number {
    const known = [...this.#formats].find(([, code]) => code === format)?.[0];
    if (known !== undefined || format === 'General') return known ?? 0;
    const id = Math.max(FIRST_CUSTOM_FORMAT - 1, ...this.#formats.keys()) + 1;
    this.#formats.set(id, format);
    this.#newFormats.push(`numFmt numFmtId="${id}" formatCode="${escapeXml(format)}"`);
    return id;
  }

  /** A style like `base` with another number format. `quoted` keeps text that looks like a formula text when it is retyped. */
  derive(base: number, format = this.formatOf(base), quoted = false): number {
    const model = this.#styles[base];
    if (!model || (format === model.format && !quoted)) return base;
    const key = `${base} ${quoted} ${format}`;
    if (!this.#derived.has(key)) {
      const xml = model.xml.replace(/^<[^>]*>/, (tag) => {
        const formatted =
          format === model.format
            ? tag
            : withAttribute(withAttribute(tag, 'numFmtId', this.#idOf(format)), 'applyNumberFormat', 1);
        return withAttribute(formatted, 'quotePrefix', quoted ? 1 : undefined);
      });
      this.#derived.set(key, this.#styles.push({ xml, format }) - 1);
    }
    return this.#derived.get(key) ?? base;
  }

  /** The new XML of the styles part, if a style was added. */
  save(): string | undefined {
    const root = this.#root;
    const list = child(root, 'cellXfs');
    if (!root || !list || this.#derived.size === 0) return;
    const counted = (element: Element, count: number, content: string) =>
      replacing(element, withContent(element, content, withAttribute(startTag(element), 'count', count)));
    const splices = [counted(list, this.#styles.length, this.#styles.map(({ xml }) => xml).join(''))];
    const prefix = prefixOf(root);
    const added = this.#newFormats.map((tag) => `<${prefix}${tag}/>`).join('');
    const formats = child(root, 'numFmts');
    if (added && formats) splices.push(counted(formats, this.#formats.size, innerXml(formats) + added));
    else if (added)
      splices.push(
        inserting(root.innerStart, `<${prefix}numFmts count="${this.#formats.size}">${added}</${prefix}numFmts>`),
      );
    return spliced(root.source, splices);
  }
}

import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { Archive } from './archive.ts';
import { relationshipsOf, relationshipsPart } from './relationships.ts';
import { appending, attribute, escapeXml, replacing, XML_HEAD } from './xml.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const TYPES_PART = '[Content_Types].xml';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const OFFICE_TYPE = 'application/vnd.openxmlformats-officedocument';

export const NAMESPACES = {
  a: `${SCHEMAS}/drawingml/2006/main`,
  c: `${SCHEMAS}/drawingml/2006/chart`,
  p: `${SCHEMAS}/presentationml/2006/main`,
  pic: `${SCHEMAS}/drawingml/2006/picture`,
  r: RELATIONSHIPS,
  table: `${SCHEMAS}/drawingml/2006/table`,
  w: `${SCHEMAS}/wordprocessingml/2006/main`,
  wp: `${SCHEMAS}/drawingml/2006/wordprocessingDrawing`,
  x: `${SCHEMAS}/spreadsheetml/2006/main`,
  xdr: `${SCHEMAS}/drawingml/2006/spreadsheetDrawing`,
};

export const xmlns = (...prefixes: (keyof typeof NAMESPACES)[]): string =>
  prefixes.map((prefix) => `xmlns:${prefix}="${NAMESPACES[prefix]}"`).join(' ');

/** The content type of an Office XML part, such as `wordprocessingml.styles`. */
export const officeType = (kind: string): string => `${OFFICE_TYPE}.${kind}+xml`;
export const WORKBOOK_TYPE = `${OFFICE_TYPE}.spreadsheetml.sheet`;

function relativePath(from: string, to: string): string {
  const folders = from.split('/').slice(0, -1);
  const target = to.split('/');
  while (folders.length > 0 && folders[0] === target[0]) {
    folders.shift();
    target.shift();
  }
  return '../'.repeat(folders.length) + target.join('/');
}

/** What is made here is spelled as ordinary files are, and Office repairs a Strict file that holds any of it. */
async function refuseStrict(archive: Archive): Promise<void> {
  const links = await relationshipsOf(archive, '');
  if (links.some(({ element }) => attribute(element, 'Type')?.startsWith('http://purl.oclc.org/ooxml/')))
    throw new Failure(
      'failed',
      'it is saved as Strict Open XML, whose text and cells can be edited, and to which nothing else can be added. Save it in Office as an ordinary docx, xlsx or pptx.',
    );
}

/** Adds parts to an Office package, new or from a template, and keeps its content types and relationships true. */
export class PackageBuilder {
  readonly archive: Archive;
  readonly #types = new Map<string, string>();
  readonly #links = new Map<string, string[]>();
  /** Sets our relationship ids apart from those of a template, even of one that we wrote. */
  readonly #idStem: string;

  constructor(archive = new Archive()) {
    this.archive = archive;
    this.#idStem = archive.names.length > 0 ? `rId${archive.fingerprint}x` : 'rId';
    if (!archive.has(TYPES_PART))
      archive.put(
        TYPES_PART,
        `${XML_HEAD}<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
          '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
          '<Default Extension="xml" ContentType="application/xml"/></Types>',
      );
  }

  /** A `#` in `name` becomes the first free number. Returns the part's name. */
  add(name: string, contentType: string, content: string | Bytes): string {
    const part = name.includes('#') ? this.archive.freeName((number) => name.replace('#', `${number}`)) : name;
    this.archive.put(part, typeof content === 'string' ? XML_HEAD + content : content);
    this.declare(part, contentType);
    return part;
  }

  /** Sets a part's content type. That is all that tells a document from a dotx or a potx. */
  declare(part: string, contentType: string): void {
    this.#types.set(`/${part}`, contentType);
  }

  /** Returns the new relationship's id. A hyperlink's target is an address, and any other's a part. */
  relate(from: string, type: string, target: string): string {
    const links = this.#links.get(from) ?? [];
    this.#links.set(from, links);
    const id = `${this.#idStem}${links.length + 1}`;
    const where =
      type === 'hyperlink'
        ? `Target="${escapeXml(target)}" TargetMode="External"`
        : `Target="${escapeXml(relativePath(from, target))}"`;
    links.push(`<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" ${where}/>`);
    return id;
  }

  /** Drops the relationships of `from` that have one of the types. */
  async unrelate(from: string, ...types: string[]): Promise<void> {
    const dropped = (await relationshipsOf(this.archive, from)).filter(({ type }) => types.includes(type));
    const root = dropped[0]?.element.parent;
    if (root)
      this.archive.splice(
        relationshipsPart(from),
        root,
        dropped.map(({ element }) => replacing(element, '')),
      );
  }

  /** Removes each part that nothing points to, so that a template's old content does not travel on. Call it before adding. */
  async sweep(): Promise<void> {
    const reached = new Set(['']);
    for (const part of reached)
      for (const { target, external } of await relationshipsOf(this.archive, part)) if (!external) reached.add(target);
    const kept = new Set(
      [TYPES_PART, ...reached, ...[...reached].map(relationshipsPart)].map((name) => name.toLowerCase()),
    );
    for (const name of this.archive.names) if (!kept.has(name.toLowerCase())) this.archive.remove(name);
  }

  async save(): Promise<Bytes> {
    const { archive } = this;
    if (this.#links.size + this.#types.size > 0) await refuseStrict(archive);
    for (const [from, links] of this.#links) {
      const name = relationshipsPart(from);
      if (!archive.has(name))
        archive.put(name, `${XML_HEAD}<Relationships xmlns="${SCHEMAS}/package/2006/relationships"/>`);
      const root = await archive.xml(name);
      archive.splice(name, root, [appending(root, links.join(''))]);
    }

    const types = await archive.xml(TYPES_PART);
    const stale = types.children.filter((entry) => {
      const part = attribute(entry, 'PartName');
      return part && (this.#types.has(part) || !archive.has(part.slice(1)));
    });
    const added = [...this.#types].map(
      ([part, type]) => `<Override PartName="${escapeXml(part)}" ContentType="${type}"/>`,
    );
    archive.splice(TYPES_PART, types, [
      ...stale.map((entry) => replacing(entry, '')),
      ...added.map((entry) => appending(types, entry)),
    ]);
    return archive.save();
  }
}

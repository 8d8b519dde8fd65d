import { Failure } from '../../agent/failure.ts';
import { absolutePath } from '../../agent/paths.ts';
import { notA } from '../refusal.ts';
import type { Archive } from './archive.ts';
import { attribute, type Element } from './xml.ts';

export interface Relationship {
  id: string;
  /** The last word of the type's URI, such as `image`. */
  type: string;
  /** A part's name, or an address if `external`. */
  target: string;
  external: boolean;
  element: Element;
}

/** The package itself is the part named ''. */
export const relationshipsPart = (part: string): string => part.replace(/[^/]*$/, '_rels/$&.rels');

function partNamed(archive: Archive, from: string, target: string): string {
  const name = absolutePath(target, `/${from.replace(/[^/]*$/, '')}`).slice(1);
  return archive.has(name)
    ? name
    : name.replace(/(%[\da-f]{2})+/gi, (code) => new URLSearchParams(`v=${code}`).get('v') ?? code);
}

export async function relationshipsOf(archive: Archive, part: string): Promise<Relationship[]> {
  const root = await archive.optionalXml(relationshipsPart(part));
  return (root?.children ?? []).map((element) => {
    const target = attribute(element, 'Target') ?? '';
    const external = attribute(element, 'TargetMode') === 'External' || target.startsWith('#');
    return {
      id: attribute(element, 'Id') ?? '',
      type: attribute(element, 'Type')?.split('/').at(-1) ?? '',
      target: external ? target : partNamed(archive, part, target),
      external,
      element,
    };
  });
}

export const targetOfType = (relationships: Relationship[], type: string): string | undefined =>
  relationships.find((each) => each.type === type)?.target;

export const targetOfId = (relationships: Relationship[], id: string | undefined): string | undefined =>
  relationships.find((each) => each.id === id)?.target;

/** A part, parsed, with what it points to. */
export interface Part {
  name: string;
  root: Element;
  relationships: Relationship[];
}

export async function openPart(archive: Archive, name: string): Promise<Part> {
  return { name, root: await archive.xml(name), relationships: await relationshipsOf(archive, name) };
}

/** The parts that `from` points to with one of the types, less any that the file lacks. */
export function relatedParts(archive: Archive, from: Part, ...types: string[]): Promise<Part[]> {
  const related = from.relationships.filter(({ type, target }) => types.includes(type) && archive.has(target));
  return Promise.all([...new Set(related.map(({ target }) => target))].map((name) => openPart(archive, name)));
}

/** The part that an Office file starts from, which must have the root element `rootName`. */
export async function mainPart(archive: Archive, rootName: string, kind: string): Promise<Part> {
  const name = targetOfType(await relationshipsOf(archive, ''), 'officeDocument');
  const part = name?.endsWith('.bin') || !name ? undefined : await openPart(archive, name);
  if (part?.root.name !== rootName) throw new Failure('failed', notA(kind));
  return part;
}

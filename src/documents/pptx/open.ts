import type { Bytes } from '../../agent/ports/files.ts';
import { Archive } from '../package/archive.ts';
import { mainPart, openPart, type Part, relatedParts, targetOfId } from '../package/relationships.ts';
import { attribute, child, children, type Element, find } from '../package/xml.ts';

const KIND = 'a PowerPoint deck';

export async function openDeck(bytes: Bytes): Promise<{ archive: Archive; main: Part }> {
  const archive = Archive.open(bytes, KIND);
  return { archive, main: await mainPart(archive, 'presentation', KIND) };
}

/** In the order of the show. */
export function slidesOf(archive: Archive, main: Part): Promise<Part[]> {
  const ids = children(child(main.root, 'sldIdLst'), 'sldId');
  return Promise.all(
    ids.map((id) => openPart(archive, targetOfId(main.relationships, attribute(id, ':id')) ?? 'a slide')),
  );
}

export const placeholderOf = (shape: Element | undefined): Element | undefined => child(shape, 'nvSpPr', 'nvPr', 'ph');

/** A placeholder's type, such as `title` or `body`. Undefined for any other shape. */
export function roleOf(shape: Element | undefined): string | undefined {
  const placeholder = placeholderOf(shape);
  return placeholder && (attribute(placeholder, 'type') ?? 'obj');
}

export const isTitle = (shape: Element | undefined): boolean => /^(title|ctrTitle)$/.test(roleOf(shape) ?? '');

/** Whether a paragraph has a bullet or a number: by its own say, else by standing in a body placeholder. */
export function isItem(paragraph: Element): boolean {
  const own = child(paragraph, 'pPr')?.children.find(({ name }) => /^bu(None|Char|AutoNum|Blip)$/.test(name));
  return own ? own.name !== 'buNone' : /^(obj|body)$/.test(roleOf(paragraph.parent?.parent) ?? '');
}

/** The speaker's notes of a slide: the part, and its shapes that hold them. */
export async function notesOf(archive: Archive, slide: Part): Promise<{ part: Part; shapes: Element[] }[]> {
  const parts = await relatedParts(archive, slide, 'notesSlide');
  return parts.map((part) => ({
    part,
    shapes: find(part.root, 'sp').filter((shape) => (roleOf(shape) ?? 'body') === 'body'),
  }));
}

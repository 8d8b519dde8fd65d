import { Failure } from '../../agent/failure.ts';
import { type Box, EMU_PER_POINT } from '../drawing/picture.ts';
import type { Archive } from '../package/archive.ts';
import { type Part, relatedParts } from '../package/relationships.ts';
import { attribute, child, type Element, find, startTag } from '../package/xml.ts';
import { isTitle, placeholderOf, roleOf } from './open.ts';

/** A placeholder that a slide can fill. */
export interface Slot {
  /** The attributes by which a slide's shape names it. */
  placeholder: string;
  box: Box;
  /** Of its text, in points, for each level of a list. */
  sizes: number[];
}

export interface Layout {
  part: string;
  title?: Slot;
  body?: Slot;
  footer?: Slot;
  number?: Slot;
}

export type Layouts = Record<'cover' | 'section' | 'titleOnly', Layout> & { content: Layout & { body: Slot } };

const isBody = (shape: Element): boolean => /^(obj|body|subTitle)$/.test(roleOf(shape) ?? '');

function boxOf(shape: Element | undefined): Box | undefined {
  const frame = child(shape, 'spPr', 'xfrm');
  const points = (holder: string, name: string) => Number(attribute(child(frame, holder), name)) / EMU_PER_POINT;
  return (
    frame && { x: points('off', 'x'), y: points('off', 'y'), width: points('ext', 'cx'), height: points('ext', 'cy') }
  );
}

/** What the layout leaves unsaid comes from its master. */
function slotOf(layout: Part, master: Part, fits: (shape: Element) => boolean): Slot | undefined {
  const inherited = find(master.root, 'sp').find(fits);
  const area = (shape: Element) => {
    const { width = 0, height = 0 } = boxOf(shape) ?? boxOf(inherited) ?? {};
    return width * height;
  };
  const [shape] = find(layout.root, 'sp')
    .filter(fits)
    .sort((a, b) => area(b) - area(a));
  const [placeholder, box] = [placeholderOf(shape), boxOf(shape) ?? boxOf(inherited)];
  if (!placeholder || !box) return;
  const lists = [
    child(shape, 'txBody', 'lstStyle'),
    child(inherited, 'txBody', 'lstStyle'),
    child(master.root, 'txStyles', isTitle(shape) ? 'titleStyle' : 'bodyStyle'),
  ];
  const sizeAt = (level: number) =>
    lists.map((list) => attribute(child(list, `lvl${level}pPr`, 'defRPr'), 'sz')).find(Boolean);
  return {
    placeholder:
      startTag(placeholder)
        .match(/\b(type|idx|sz)="\w*"/g)
        ?.join(' ') ?? 'idx="0"',
    box,
    sizes: [1, 2, 3, 4, 5].map((level) => Number(sizeAt(level) ?? 1800) / 100),
  };
}

/** Picks layouts by the type that they declare, else by the placeholders that they hold. */
export async function chooseLayouts(archive: Archive, main: Part): Promise<Layouts> {
  const all: (Layout & { type: string | undefined; roles: string[] })[] = [];
  for (const master of await relatedParts(archive, main, 'slideMaster'))
    for (const layout of await relatedParts(archive, master, 'slideLayout')) {
      const slot = (fits: (shape: Element) => boolean) => slotOf(layout, master, fits);
      all.push({
        part: layout.name,
        type: attribute(layout.root, 'type'),
        roles: find(layout.root, 'sp').flatMap((shape) => roleOf(shape) ?? []),
        title: slot(isTitle),
        body: slot(isBody),
        footer: slot((shape) => roleOf(shape) === 'ftr'),
        number: slot((shape) => roleOf(shape) === 'sldNum'),
      });
    }
  const titled = all.filter(({ title }) => title);
  const typed = (type: string) => titled.find((layout) => layout.type === type);
  const room = ({ body }: Layout) => (body ? body.box.width * body.box.height : 0);
  const content = typed('obj') ?? titled.toSorted((a, b) => room(b) - room(a))[0];
  if (!content?.body)
    throw new Failure(
      'bad-arguments',
      'the template has no layout with a title and a body. Copy it with Bash, and Edit its text instead.',
    );
  const cover = typed('title') ?? titled.find(({ roles }) => roles.includes('ctrTitle')) ?? content;
  return {
    cover,
    content: { ...content, body: content.body },
    section: typed('secHead') ?? cover,
    titleOnly: typed('titleOnly') ?? content,
  };
}

import { type Box, EMU_PER_POINT } from '../drawing/picture.ts';
import type { Archive } from '../package/archive.ts';
import { type Part, relatedParts } from '../package/relationships.ts';
import { attribute, child, type Element, find, startTag } from '../package/xml.ts';
import { damaged } from '../refusal.ts';
import { isTitle, placeholderOf, roleOf } from './open.ts';

/** A placeholder that a slide can fill. */
export interface Slot {
  /** The attributes by which a slide's shape names it. Undefined where the layout has none, and a text box serves. */
  placeholder?: string;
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

/** Many companies' layouts are a bare backdrop. Text then goes in boxes, at the usual places. */
function slotsOrBoxes({ title, body }: Layout, main: Part): { title: Slot; body: Slot } {
  const [width = 0, height = 0] = ['cx', 'cy'].map(
    (name) => Number(attribute(child(main.root, 'sldSz'), name) ?? 6_858_000) / EMU_PER_POINT,
  );
  const across = { x: width * 0.06, width: width * 0.88 };
  const heading = title ?? { box: { ...across, y: height * 0.05, height: height * 0.12 }, sizes: [28] };
  const y = Math.min(heading.box.y + heading.box.height + height * 0.03, height / 2);
  return {
    title: heading,
    body: body ?? { box: { ...across, y, height: height * 0.9 - y }, sizes: [20, 18, 16, 16, 16] },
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
  const chosen = typed('obj') ?? titled.toSorted((a, b) => room(b) - room(a))[0] ?? all.at(-1);
  if (!chosen) throw damaged('the template has no layouts');
  const content = { ...chosen, ...slotsOrBoxes(chosen, main) };
  const cover = typed('title') ?? titled.find(({ roles }) => roles.includes('ctrTitle')) ?? content;
  return {
    cover,
    content,
    section: typed('secHead') ?? cover,
    titleOnly: typed('titleOnly') ?? content,
  };
}

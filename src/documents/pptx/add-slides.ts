import { Failure } from '../../agent/failure.ts';
import { shapeLines } from '../drawing/read.ts';
import type { Dialect } from '../editing/dialect.ts';
import { checkMatches } from '../editing/edit-text.ts';
import { Matcher } from '../editing/match.ts';
import type { DocumentEdit, Edited, ReadFile } from '../format.ts';
import { parseMarkdown } from '../markdown/parse.ts';
import type { Archive } from '../package/archive.ts';
import { PackageBuilder } from '../package/builder.ts';
import type { Part } from '../package/relationships.ts';
import { child, children, type Element, find, inserting, prefixOf, startTag } from '../package/xml.ts';
import { choosePages } from '../pages.ts';
import { chooseLayouts } from './layouts.ts';
import { notesOf, roleOf } from './open.ts';
import { addSlideParts, slidesFrom } from './write.ts';

const MARK = /^<!-- Slide (\d+)[^>]*-->\s*/;
const startsSlide = (text: string): boolean => /^#{1,6} /.test(text.replace(MARK, ''));

/** Not its `r:id`. */
const idOf = (entry: Element): number => Number(/\sid=["'](\d+)/.exec(startTag(entry))?.[1]);

/** An edit adds slides if it leaves old_string as it is, and puts a heading with what follows it after it or before it. */
export function slidesAsked({
  old_string = '',
  new_string,
}: DocumentEdit): { markdown: string; after: boolean } | undefined {
  const [old, fresh] = [old_string.trim(), new_string.trim()];
  const [tail, head] = [fresh.slice(old.length), fresh.slice(0, fresh.length - old.length)];
  if (fresh.startsWith(old) && (!old || /^\s*\n/.test(tail)) && startsSlide(tail.trim()))
    return { markdown: tail, after: true };
  if (old && fresh.endsWith(old) && head.endsWith('\n') && startsSlide(head)) return { markdown: head, after: false };
}

/** The slide that old_string stands on, from 0. The last, if it is empty. */
async function slideMeant(archive: Archive, slides: Part[], dialect: Dialect, change: DocumentEdit): Promise<number> {
  const old = change.old_string?.trim();
  if (!old) return slides.length - 1;
  const number = MARK.exec(old)?.[1];
  if (number) return (choosePages(number, slides.length)[0] ?? 1) - 1;
  const matchers = await Promise.all(
    slides.map(
      async (slide) =>
        new Matcher(dialect, [slide.root, ...(await notesOf(archive, slide)).map(({ part }) => part.root)]),
    ),
  );
  const holding = matchers.flatMap((matcher, at) => (matcher.find(old).length > 0 ? at : []));
  checkMatches(holding.length, { ...change, replace_all: false }, () => matchers.flatMap(({ texts }) => texts));
  return holding[0] ?? 0;
}

/** New slides take the deck's own layouts, and the footer and the section of the slide beside them. */
export async function addSlides(
  deck: { archive: Archive; main: Part; slides: Part[]; dialect: Dialect },
  change: DocumentEdit,
  { markdown, after }: { markdown: string; after: boolean },
  readFile: ReadFile,
): Promise<Edited> {
  const { archive, main, slides, dialect } = deck;
  const index = await slideMeant(archive, slides, dialect, change);
  const ids = children(child(main.root, 'sldIdLst'), 'sldId');
  const beside = ids[index];
  if (!beside) throw new Failure('bad-arguments', 'it has no slides. Write it, with itself as `template:`.');
  const layouts = await chooseLayouts(archive, main);
  const added = slidesFrom((await parseMarkdown(markdown, readFile)).blocks, layouts, false);
  const footers = slides.flatMap(({ root }) => find(root, 'sp').filter((shape) => roleOf(shape) === 'ftr'));
  const footer = footers.find(({ source }) => source === slides[index]?.root.source) ?? footers[0];
  const first = index + Number(after) + 1;
  const firstId = Math.max(...ids.map(idOf)) + 1;

  const builder = new PackageBuilder(archive);
  const { entries, splices } = await addSlideParts(builder, main, added, {
    layouts,
    footer: footer && shapeLines(footer).join(' '),
    first,
    firstId,
  });
  const inSection = find(find(main.root, 'sectionLst')[0], 'sldId').filter((each) => idOf(each) === idOf(beside));
  archive.splice(main.name, main.root, [
    ...splices,
    inserting(after ? beside.end : beside.start, entries),
    ...inSection.map((each) =>
      inserting(
        after ? each.end : each.start,
        added.map((_, at) => `<${prefixOf(each)}sldId id="${firstId + at}"/>`).join(''),
      ),
    ),
  ]);
  const last = first + added.length - 1;
  return { bytes: await builder.save(), summary: `Added slide ${first}${last > first ? `-${last}` : ''}.` };
}

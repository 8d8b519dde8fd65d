import { closest } from 'fastest-levenshtein';
import { Failure } from '../../agent/failure.ts';
import type { DocumentEdit } from '../format.ts';
import { parseInline } from '../markdown/inline.ts';
import { type Element, spliced } from '../package/xml.ts';
import type { Dialect } from './dialect.ts';
import { linesOf } from './lines.ts';
import { Matcher } from './match.ts';
import { Revision } from './revision.ts';

const QUOTED = 200;

/** Throws unless there is one match, or several that are all meant. Returns the line that tells the model so. */
export function checkMatches(
  count: number,
  { old_string = '', replace_all }: DocumentEdit,
  texts: () => string[],
): string {
  if (count > 1 && !replace_all)
    throw new Failure(
      'bad-arguments',
      `old_string matches ${count} places. Add the words around it, or set replace_all.`,
    );
  if (count > 0) return `Replaced ${count} ${count === 1 ? 'match' : 'matches'}.`;
  const candidates = texts().flatMap((text) => text.trim().slice(0, QUOTED) || []);
  const hint =
    candidates.length > 0
      ? ` The nearest text is: ${closest((linesOf(old_string)[0] ?? '').slice(0, QUOTED), candidates)}`
      : '';
  throw new Failure(
    'bad-arguments',
    `old_string was not found. Copy it from what Read shows; charts and diagrams cannot be edited.${hint}`,
  );
}

/**
 * Edits the visible text of some parts, across formatting, or with no old_string adds to the end of `body`. Returns the
 * new XML of the parts that changed, by name.
 */
export function editText(
  dialect: Dialect,
  parts: { name: string; root: Element }[],
  edit: DocumentEdit,
  body?: Element,
) {
  if (edit.cell)
    throw new Failure('bad-arguments', '`cell` is for workbooks. To fill a table, give its row as Read shows it.');
  const old = edit.old_string?.trim() ? edit.old_string : undefined;
  const last = body?.children.findLast(({ name }) => name === 'p' || name === 'tbl');
  if (!old && !last)
    throw new Failure(
      'bad-arguments',
      'old_string is empty. To add text, give the line that it follows, and repeat that in new_string. A new slide starts with a # heading.',
    );
  if (/^\s*(```chart|!\[.*\]\(.*\)\s*$)/m.test(edit.new_string))
    throw new Failure(
      'bad-arguments',
      'Edit adds a chart or an image only with a new slide or sheet. Write the document again, with itself as `template:`.',
    );
  const newLink = parseInline(edit.new_string).find(({ link }) => link && !edit.old_string?.includes(link));
  if (newLink)
    throw new Failure(
      'bad-arguments',
      `Edit cannot add a link or change its address. Write ${newLink.link} as plain text.`,
    );
  const matcher = new Matcher(
    dialect,
    parts.map(({ root }) => root),
  );
  const matches = old ? matcher.find(old) : [];
  const summary = old ? checkMatches(matches.length, edit, () => matcher.texts) : 'Added at the end.';
  const revision = new Revision(dialect, matcher);
  const fresh = edit.new_string.replace(/\r\n?/g, '\n');
  for (const places of matches) revision.replace(places, fresh);
  if (!old && last) revision.append(last, fresh);

  const changed = new Map<string, string>();
  for (const { name, root } of parts) {
    const xml = spliced(root.source, revision.splicesIn(root));
    if (xml !== root.source) changed.set(name, xml);
  }
  if (changed.size === 0)
    throw new Failure('bad-arguments', 'the visible text would stay the same, and Edit cannot change that formatting.');
  return { changed, summary };
}

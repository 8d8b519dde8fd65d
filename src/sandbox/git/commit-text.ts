// A commit as `log` and `show` print it.

import { plural } from './patch.ts';
import { type Repository, zoneOf } from './repository.ts';
import { abbreviated, type Commit, refsUnder } from './revisions.ts';

type Person = Commit['author'];

export const SECONDS: Record<string, number> = {
  year: 31_536_000,
  month: 2_592_000,
  week: 604_800,
  day: 86_400,
  hour: 3600,
  minute: 60,
  second: 1,
};

function dateOf({ timestamp, timezoneOffset }: Person, style = 'default'): string {
  const local = new Date((timestamp - timezoneOffset * 60) * 1000);
  const [day, time] = local.toISOString().split(/[T.]/);
  const [weekday, date, month, year] = local.toUTCString().split(/,? /);
  const zone = zoneOf(timezoneOffset);
  const age = Math.max(0, Date.now() / 1000 - timestamp);
  const [unit, length] = Object.entries(SECONDS).find(([, seconds]) => age >= 2 * seconds) ?? ['second', 1];
  const styles: Record<string, string | undefined> = {
    default: `${weekday} ${month} ${Number(date)} ${time} ${year} ${zone}`,
    short: day,
    iso: `${day} ${time} ${zone}`,
    'iso-strict': `${day}T${time}${zone.slice(0, 3)}:${zone.slice(3)}`,
    unix: String(timestamp),
    relative: `${plural(Math.round(age / length), unit)} ago`,
  };
  const text = styles[style.replace('8601', '')];
  if (typeof text !== 'string') throw new Error(`the date format ${style} is not supported here`);
  return text;
}

export const subjectOf = (message: string): string => (message.trim().split(/\n\s*\n/)[0] ?? '').replace(/\s*\n/g, ' ');

/** The names that point at each commit. */
export async function decorationsOf(repository: Repository): Promise<Map<string, string[]>> {
  const { branch, oid } = await repository.head();
  const names = new Map(oid ? [[oid, [branch ? `HEAD -> ${branch}` : 'HEAD']]] : []);
  for (const kind of ['tags', 'remotes', 'heads'] as const)
    for (const [name, commit] of (await refsUnder(repository, kind)).reverse())
      if (kind !== 'heads' || name !== branch)
        names.set(commit, [...(names.get(commit) ?? []), kind === 'tags' ? `tag: ${name}` : name]);
  return names;
}

function personField(person: Person, letter: string, dateStyle?: string): string | undefined {
  const style = { d: dateStyle ?? 'default', s: 'short', i: 'iso', I: 'iso-strict', t: 'unix', r: 'relative' }[letter];
  return style ? dateOf(person, style) : { n: person.name, N: person.name, e: person.email, E: person.email }[letter];
}

/** `format` is `medium`, `oneline`, or text with git's placeholders. No line end follows. */
export function commitText(commit: Commit, format: string, names: string[], dateStyle?: string): string {
  const { oid, parent, tree, author, committer, message } = commit;
  const decoration = names.length > 0 ? ` (${names.join(', ')})` : '';
  if (format === 'oneline') return `${oid}${decoration} ${subjectOf(message)}`;
  if (format === 'medium') {
    const merge = parent.length > 1 ? [`Merge: ${parent.map(abbreviated).join(' ')}`] : [];
    const body = message
      .trimEnd()
      .split('\n')
      .map((line) => `    ${line}`);
    const about = [`Author: ${author.name} <${author.email}>`, `Date:   ${dateOf(author, dateStyle)}`];
    return [`commit ${oid}${decoration}`, ...merge, ...about, '', ...body].join('\n');
  }
  const fields: Record<string, string> = {
    ...{
      H: oid,
      h: abbreviated(oid),
      T: tree,
      t: abbreviated(tree),
      P: parent.join(' '),
      p: parent.map(abbreviated).join(' '),
    },
    ...{ s: subjectOf(message), b: /\n\s*\n(.*)/s.exec(message)?.[1] ?? '', B: message },
    ...{ d: decoration, D: names.join(', '), n: '\n', '%': '%' },
  };
  return format.replace(
    /%(?:C\([^)]*\)|C(?:red|green|blue|reset)|x([\da-f]{2})|([ac])(\w)|(.))/gs,
    (found, code, who, letter, field) => {
      if (code) return String.fromCharCode(Number.parseInt(code, 16));
      if (who) return personField(who === 'a' ? author : committer, letter, dateStyle) ?? found;
      return field ? (fields[field] ?? found) : '';
    },
  );
}

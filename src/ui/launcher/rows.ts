import { bestMatches, type Match, searchableThing } from '../../workspace/matcher.ts';
import type { Entry } from './entries.tsx';

const MOST_ROWS = 12;
const RECENT_SESSIONS = 5;

const distinct = (entries: Entry[]): Entry[] => [...new Map(entries.map((entry) => [entry.id, entry])).values()];

/** What is listed. `task` follows the sure matches and leads the loose ones, so Enter starts it unless a name fits. */
export function rowsFor(query: string, entries: Entry[], task: Entry[]): Entry[] {
  const ofKind = (kind: Entry['kind']) => distinct(entries.filter((entry) => entry.kind === kind));
  if (!query) return [...ofKind('session').slice(0, RECENT_SESSIONS), ...ofKind('command')].slice(0, MOST_ROWS);
  if (/^!|^\/\S+\s/.test(query)) return task;
  const slashed = query.startsWith('/');
  const among = slashed ? entries.filter(({ id }) => id.startsWith('/')) : entries;
  const typed = query.slice(slashed ? 1 : 0);
  // Any few letters are scattered somewhere in a description, so only files are offered for that.
  const matches = bestMatches(among, typed, 3 * MOST_ROWS).filter(({ item, loose }) => !loose || item.kind === 'file');
  // Several words that only a description holds are more likely a task.
  const isSure = ({ item, loose }: Match<Entry>) =>
    !loose &&
    (item.kind === 'file' || !/\s/.test(typed) || bestMatches([searchableThing(item.text)], typed, 1).length > 0);
  const itemsOf = (some: Match<Entry>[]) => distinct(some.map(({ item }) => item));
  return distinct([...itemsOf(matches.filter(isSure)).slice(0, MOST_ROWS - 1), ...task, ...itemsOf(matches)]).slice(
    0,
    MOST_ROWS,
  );
}

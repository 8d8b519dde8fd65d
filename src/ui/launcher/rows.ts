import { bestMatches } from '../../workspace/matcher.ts';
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
  const matches = bestMatches(among, query.slice(slashed ? 1 : 0), 3 * MOST_ROWS);
  const sure = distinct(matches.flatMap(({ item, loose }) => (loose ? [] : item))).slice(0, MOST_ROWS - 1);
  // Any few letters are scattered somewhere in a description, so only files are offered for that.
  const loose = matches.flatMap(({ item, loose }) => (loose && item.kind === 'file' ? item : []));
  return [...sure, ...task, ...loose].slice(0, MOST_ROWS);
}

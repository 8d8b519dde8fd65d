import { LIMITS } from '../agent/limits.ts';
import type { Event } from '../agent/log/events.ts';
import type { Summary } from '../agent/log/summary.ts';
import type { Database } from './database.ts';
import { eventBatches } from './event-batches.ts';

export interface SearchHit {
  session: string;
  title: string;
  folder: string;
  /** The event that holds the first word of the query. */
  seq: number;
  /** The text before, of and after that word. */
  excerpt: [string, string, string];
}

interface Passage {
  seq: number;
  text: string;
  folded: string;
}

const EXCERPT = { before: 24, after: 100 };

/** Substrings are matched, not words, because Korean joins particles to its nouns. The length stays the same. */
const foldCase = (text: string) => text.replaceAll('İ', 'I').toLowerCase();

/** What was said, and the paths and commands of what was done. */
function wordsOf(event: Event): unknown[] {
  switch (event.type) {
    case 'user-said':
    case 'question-answered':
      return [event.text];
    case 'shell-started':
      return [event.command];
    case 'model-replied':
      return [event.text, ...event.calls.flatMap(({ input }) => [input.file_path, input.command, input.plan])];
    default:
      return [];
  }
}

function passagesOf(event: Event): Passage[] {
  const words = wordsOf(event).filter((value) => typeof value === 'string');
  const text = words.join(' ').normalize().replace(/\s+/g, ' ').trim();
  return text ? [{ seq: event.seq, text, folded: foldCase(text) }] : [];
}

function excerptOf({ text, folded }: Passage, word: string): SearchHit['excerpt'] {
  const start = folded.indexOf(word);
  const end = start + word.length;
  const from = Math.max(0, start - EXCERPT.before);
  const before = (from > 0 ? '…' : '') + text.slice(from, start);
  return [before.toWellFormed(), text.slice(start, end), text.slice(end, end + EXCERPT.after).toWellFormed()];
}

/** Finds the sessions that hold every word of a query, newest first. It reads each event once, on first need. */
export function sessionSearch(db: Database): (query: string) => Promise<SearchHit[]> {
  const read = new Map<string, { seq: number; passages: Promise<Passage[]> }>();

  function passagesIn(session: Summary): Promise<Passage[]> {
    const known = read.get(session.id);
    if (known?.seq === session.seq) return known.passages;
    const extend = async () => {
      const passages = [...((await known?.passages) ?? [])];
      for await (const events of eventBatches(db, session, known?.seq)) passages.push(...events.flatMap(passagesOf));
      return passages;
    };
    const passages = extend();
    read.set(session.id, { seq: session.seq, passages });
    passages.catch(() => read.delete(session.id));
    return passages;
  }

  return async (query) => {
    const words = foldCase(query.normalize()).match(/\S+/g);
    if (!words) return [];
    const sessions = await db.sessions.orderBy('updatedAt').reverse().toArray();
    const ids = new Set(sessions.map(({ id }) => id));
    for (const id of read.keys()) if (!ids.has(id)) read.delete(id);

    const hits: SearchHit[] = [];
    for (const session of sessions) {
      const passages = await passagesIn(session);
      const [first, ...others] = words.map((word) => passages.find(({ folded }) => folded.includes(word)));
      if (!first || others.includes(undefined)) continue;
      const { id, title, folder } = session;
      if (
        hits.push({ session: id, title, folder, seq: first.seq, excerpt: excerptOf(first, words[0]) }) ===
        LIMITS.sessionHits
      )
        break;
    }
    return hits;
  };
}

import { Dexie } from 'dexie';
import { z } from 'zod';
import { Image } from '../../agent/log/records.ts';
import type { Services } from '../services.ts';

const Draft = z.object({ text: z.string(), images: z.array(Image), pastes: z.array(z.string()).optional() });
export type Draft = z.infer<typeof Draft>;

export interface DraftApi {
  /** What was left in a session's prompt box. */
  draft(session: string): Promise<Draft>;
  saveDraft(session: string, draft: Draft): Promise<void>;
  /** What the user asked lately in this session, then in the others of its folder. Newest first. */
  recentPrompts(session: string): Promise<string[]>;
}

const draftKey = (session: string): string => `draft:${session}`;
export const editKey = (workspace: string, path = ''): string => `edit:${workspace}:${path}`;

const MOST_PROMPTS = 50;
const MOST_EVENTS_SEARCHED = 5000;

export function draftApi({ db }: Pick<Services, 'db'>): DraftApi {
  return {
    draft: async (session) =>
      Draft.safeParse((await db.values.get(draftKey(session)))?.value).data ?? { text: '', images: [] },
    async saveDraft(session, draft) {
      const value = Draft.parse(draft);
      if (value.text || value.images.length > 0 || value.pastes?.length)
        await db.values.put({ key: draftKey(session), value });
      else await db.values.delete(draftKey(session));
    },
    // Read from the logs, so that a deleted session leaves no prompt behind.
    async recentPrompts(session) {
      const all = await db.sessions.orderBy('updatedAt').reverse().toArray();
      const workspace = all.find(({ id }) => id === session)?.workspace;
      const ids = new Set([session, ...all.filter((other) => other.workspace === workspace).map(({ id }) => id)]);
      const prompts = new Set<string>();
      let left = MOST_EVENTS_SEARCHED;
      for (const id of ids) {
        if (left <= 0 || prompts.size >= MOST_PROMPTS) break;
        const log = db.events.where('[session+seq]').between([id, Dexie.minKey], [id, Dexie.maxKey]);
        const rows = await log.reverse().limit(left).toArray();
        left -= rows.length;
        for (const { event } of rows) {
          if (event.type === 'user-said' && !event.thread && event.text) prompts.add(event.text);
          if (event.type === 'shell-started') prompts.add(`!${event.command}`);
        }
      }
      return [...prompts].slice(0, MOST_PROMPTS);
    },
  };
}

import { z } from 'zod';
import { Answer, type Command } from '../../agent/command.ts';
import { hashOf } from '../../agent/hash.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Event } from '../../agent/log/events.ts';
import { previousSeq } from '../../agent/log/fold.ts';
import { type Change, type Content, type Hash, Image, PermissionMode } from '../../agent/log/records.ts';
import type { Halt, Summary } from '../../agent/log/summary.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { describeIssues } from '../../agent/settings/parse.ts';
import { readBlob, readEvents, readTail } from '../../db/log-store.ts';
import { readableText } from '../../workspace/readable-text.ts';
import type { Services } from '../services.ts';
import type { SessionHost } from '../sessions/host.ts';
import { warmIndex } from '../warm-index.ts';

export interface SessionApi {
  createSession(workspace: string): Promise<string>;
  /** Newest first. Reads no log. */
  sessions(): Promise<Summary[]>;
  /** Also follows the session: if the tab that drives it dies, this one takes over. */
  openSession(session: string): Promise<{ summary: Summary; driving: boolean }>;
  /** Starts a run, or queues the text for the one under way. Returns the next halt. */
  send(session: string, text: string, images?: Image[]): Promise<Halt>;
  /** Runs a command in the sandbox, under the rules, and asks no model. Rejects while a run is unfinished. */
  shell(session: string, command: string): Promise<void>;
  /** Takes back a queued message. */
  withdraw(session: string, message: string): Promise<void>;
  answer(session: string, answer: Answer): Promise<Halt>;
  resume(session: string): Promise<Halt>;
  cancel(session: string): Promise<void>;
  setMode(session: string, mode: PermissionMode): Promise<void>;
  setModel(session: string, model: string): Promise<void>;
  rename(session: string, title: string): Promise<void>;
  /** Summarises the history now. */
  compact(session: string, instructions?: string): Promise<void>;
  /** Says that the last run's change to its tests was meant, and judges that run again. */
  acceptTestChanges(session: string): Promise<Halt>;
  /** The whole log. */
  events(session: string): Promise<Event[]>;
  /** The last `limit` events before `before` that no rewind has set aside, oldest first. */
  page(session: string, options: { before?: number; limit: number }): Promise<Event[]>;
  content(hash: Hash): Promise<Bytes>;
  /** Stores an image for `send`. */
  attach(bytes: Bytes, mediaType: string): Promise<Image>;
  /** Both sides of a change as text, a document as Markdown. A side that is absent or binary is undefined. */
  changeTexts(change: Change): Promise<{ before?: string; after?: string }>;
}

const Prompt = z.object({ text: z.string().max(LIMITS.promptCharacters), images: z.array(Image).optional() });

/** Scripts call this API too, and nothing malformed may enter a log. */
export function checked<Value>(name: string, schema: z.ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Error(`The ${name} is not valid. ${describeIssues(error)}`);
  return data;
}

export function sessionApi(services: Services, host: SessionHost): SessionApi {
  const { db, settings } = services;
  const order = async (id: string, command: Command) => void (await host.submit(id, command));

  async function allowAlways(rules: string[]): Promise<void> {
    const { permissions } = (await settings.refresh()).layers.user;
    await settings.update({
      permissions: { ...permissions, allow: [...new Set([...(permissions?.allow ?? []), ...rules])] },
    });
  }

  return {
    createSession: (workspace) => host.create(workspace),
    sessions: () => db.sessions.orderBy('updatedAt').reverse().toArray(),
    async openSession(id) {
      const [driving, summary] = await Promise.all([host.follow(id), host.summary(id)]);
      warmIndex(services, summary.workspace);
      host.prepareFor(summary.workspace);
      return { summary, driving };
    },
    async send(id, text, images) {
      const prompt = checked('message', Prompt, { text, images: images?.length ? images : undefined });
      if (!prompt.text.trim() && !prompt.images) throw new Error('The message is empty.');
      return host.submit(id, { type: 'send', id: crypto.randomUUID(), ...prompt });
    },
    async shell(id, given) {
      const command = checked('command', z.string().trim().min(1).max(LIMITS.promptCharacters), given);
      return order(id, { type: 'shell', id: crypto.randomUUID(), command });
    },
    withdraw: (id, message) => order(id, { type: 'withdraw', id: message }),
    async answer(id, given) {
      const answer = checked('answer', Answer, given);
      const { waiting } = await host.summary(id);
      if (!waiting) throw new Error('The session is not waiting for an answer.');
      if (answer.call && answer.call !== waiting.call.id) throw new Error('That question has already been answered.');
      if (waiting.on === 'permission' && answer.allow && answer.scope === 'always') await allowAlways(waiting.rules);
      return host.submit(id, { type: 'answer', on: waiting.on, call: waiting.call.id, answer });
    },
    resume: (id) => host.submit(id, { type: 'resume' }),
    cancel: (id) => order(id, { type: 'cancel' }),
    setMode: async (id, mode) => order(id, { type: 'set-mode', mode: checked('mode', PermissionMode, mode) }),
    async setModel(id, model) {
      const { models } = (await settings.resolve()).settings;
      if (!models.some((known) => known.id === model)) throw new Error(`No model has the id ${JSON.stringify(model)}.`);
      return order(id, { type: 'set-model', model });
    },
    rename: async (id, title) =>
      order(id, { type: 'rename', title: checked('title', z.string().trim().max(200), title) }),
    compact: (id, instructions) => order(id, { type: 'compact', instructions }),
    acceptTestChanges: (id) => host.submit(id, { type: 'accept-test-changes' }),
    events: async (id) => readEvents(db, id, 1, (await host.summary(id)).seq),
    async page(id, { before, limit }) {
      const { seq } = await host.summary(id);
      const [next] = before === undefined ? [] : await readEvents(db, id, before, before);
      return readTail(db, id, next ? previousSeq(next) : seq, limit);
    },
    content: (hash) => readBlob(db, hash),
    async attach(bytes, mediaType) {
      if (bytes.length > LIMITS.imageBytes)
        throw new Error(`An image may be at most ${LIMITS.imageBytes / 2 ** 20} MB.`);
      const hash = await hashOf(bytes);
      await db.blobs.put({ hash, bytes });
      return { hash, mediaType };
    },
    async changeTexts({ path, before, after }) {
      const { legacyEncoding } = (await settings.resolve()).settings;
      const textOf = async (content: Content) =>
        content && content !== 'directory'
          ? readableText(path, await readBlob(db, content), legacyEncoding).catch(() => undefined)
          : undefined;
      return { before: await textOf(before), after: await textOf(after) };
    },
  };
}

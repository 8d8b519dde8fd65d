import { hashOf } from '../../src/agent/hash.ts';
import type { Event, NewEvent } from '../../src/agent/log/events.ts';
import { fold } from '../../src/agent/log/fold.ts';
import { summaryOf } from '../../src/agent/log/views.ts';
import type { Bytes } from '../../src/agent/ports/files.ts';
import { type Database, openDatabase } from '../../src/db/database.ts';

/** A log, with the content that it refers to. */
export class Recording {
  readonly events: Event[] = [];
  readonly contents = new Map<string, Bytes>();

  constructor() {
    this.add({ type: 'session-created', version: 1, workspace: 'workspace', folder: 'project' });
  }

  add(...events: NewEvent[]): this {
    for (const event of events) this.events.push({ ...event, seq: this.events.length + 1, at: this.events.length + 1 });
    return this;
  }

  async put(content: string | Bytes): Promise<string> {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    const hash = await hashOf(bytes);
    this.contents.set(hash, bytes);
    return hash;
  }

  user(text: string): this {
    const id = `message-${this.events.length}`;
    return this.add({ type: 'message-queued', id, text }, { type: 'user-said', id, text });
  }

  reply(text: string): this {
    return this.add({ type: 'model-replied', model: 'scripted', text, calls: [], ms: 1 });
  }

  call(name: string, input: Record<string, unknown>, result: string, ...between: NewEvent[]): this {
    const id = `call-${this.events.length}`;
    return this.add(
      { type: 'model-replied', model: 'scripted', text: '', calls: [{ id, name, input }], ms: 1 },
      ...between,
      { type: 'call-finished', call: id, result: { text: result }, ms: 1 },
    );
  }

  /** A command that leaves `content` in a new file. */
  async create(path: string, content: string | Bytes): Promise<this> {
    const id = `call-${this.events.length}`;
    const changes = [{ path, before: null, after: await this.put(content) }];
    const applied: NewEvent[] = [
      { type: 'changes-accepted', id, by: 'call', changes },
      { type: 'changes-settled', id },
    ];
    return this.call('Bash', { command: 'node generate.js' }, '', ...applied);
  }

  async store(db: Database, id: string): Promise<void> {
    await db.events.bulkPut(this.events.map((event) => ({ session: id, seq: event.seq, event })));
    await db.blobs.bulkPut([...this.contents].map(([hash, bytes]) => ({ hash, bytes })));
    await db.sessions.put(summaryOf(id, fold(this.events)));
  }
}

export const freshDatabase = () => openDatabase(crypto.randomUUID());

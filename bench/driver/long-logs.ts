import { buffer } from 'node:stream/consumers';
import { type Event, FORMAT_VERSION } from '../../src/agent/log/events.ts';
import { type BackupRecord, encodeRecords } from '../../src/backup/records.ts';
import type { Api } from '../../src/worker/api.ts';
import { bash, read, say, write } from '../../test/driver/replies.ts';
import type { PlainApp } from './plain-app.ts';

/** Only the last run of each log has them. */
export const LAST_WORDS = 'These are the last words.';

/** Makes one real run in the session on the screen, and gives its log. */
export async function recordRun(app: PlainApp): Promise<Event[]> {
  app.folder.put('notes.txt', 'A line of ordinary length in a file.\n'.repeat(20));
  const replies = [
    read('notes.txt'),
    bash('wc -l notes.txt'),
    write(`sum-${app.session}.js`, 'export const lines = 20;\n'),
  ];
  app.model.script = () => replies.shift() ?? say('Done.');
  await app.send('Count the lines.');
  // The system prompt is logged once, so the copies leave it out.
  const events = (await app.events()).filter(({ type }) => type !== 'preamble-set');
  return events.map((event, index) => ({ ...event, seq: index + 1 }));
}

async function* backupOf([created, ...run]: Event[], sizes: Record<string, number>): AsyncGenerator<BackupRecord> {
  yield { kind: 'backup', version: FORMAT_VERSION, at: Date.now() };
  for (const [id, size] of Object.entries(sizes)) {
    const copies = Math.ceil((size - 1) / run.length);
    yield { kind: 'events', events: [created as Event] };
    for (let copy = 0; copy < copies; copy++) {
      const json = JSON.stringify(run)
        .replace(/"(id|call|runId)":"/g, `$&${id}-${copy}-`)
        .replace(/"seq":(\d+)/g, (_, seq) => `"seq":${Number(seq) + copy * run.length}`);
      yield { kind: 'events', events: JSON.parse(copy === copies - 1 ? json.replaceAll('Done.', LAST_WORDS) : json) };
    }
    yield { kind: 'session', id };
  }
  yield { kind: 'end' };
}

/** Stores a session under each id, in which `run` is repeated until the log has that many events. */
export async function storeLogs(app: PlainApp, run: Event[], sizes: Record<string, number>): Promise<void> {
  const backup = await buffer(encodeRecords(backupOf(run, sizes)));
  app.host.files.set('bench/backup', ({ response }) => response.end(backup));
  const restored = await app.evaluate(async () =>
    (Reflect.get(window, 'ax') as Api).restore(await (await fetch('bench/backup')).blob()),
  );
  if ('problem' in restored) throw new Error(`The sessions could not be stored: ${restored.problem}`);
}

import type { Api } from '../../src/worker/api.ts';
import { read, write } from '../../test/driver/replies.ts';
import { play } from '../driver/calls.ts';
import type { PlainApp } from '../driver/plain-app.ts';
import type { Row } from '../driver/report.ts';
import { atBothSizes, timed } from './sizes.ts';

const ROUNDS = [1, 2, 3];
const USUAL_STEPS = 30;

/** Runs in the page. Each restore adds every session, since they are deleted first. */
async function backUpAndRestore() {
  const { ax } = window as unknown as { ax: Api };
  const ids = (await ax.sessions()).map(({ id }) => id);
  const marks = [performance.now()];
  const file = await ax.backup();
  marks.push(performance.now());
  for (const id of ids) await ax.deleteSession(id);
  marks.push(performance.now());
  const restored = await ax.restore(file);
  marks.push(performance.now());
  if (!('sessions' in restored) || restored.sessions !== ids.length) throw new Error(JSON.stringify(restored));
  return marks.slice(1).map((mark, at) => mark - (marks[at] ?? 0));
}

export async function sessions(app: PlainApp): Promise<Row[]> {
  async function sessionOf(steps: number): Promise<string> {
    await app.newSession();
    const replies = Array.from({ length: steps }, (_, step) => {
      const path = `${steps}/notes-${step >> 1}.md`;
      const reply = step % 2 ? read(path) : write(path, `${step}번째 회의에서 정한 일, item by item.\n`.repeat(20));
      return { ...reply, text: `Now for step ${step}, which concerns the notes of the meeting.` };
    });
    await play(app, replies, '회의록을 정리해 주세요.');
    return app.session;
  }

  let usual = '';
  const one = await atBothSizes(USUAL_STEPS, 'steps', async (size, note) => {
    const session = await sessionOf(size);
    usual ||= session;
    for (const _ of ROUNDS) {
      note('Making a link to a session', await timed(app, 'shareLink', session));
      note('Forking a session', await timed(app, 'fork', session));
    }
  });

  for (const { id } of await app.ax.sessions()) if (id !== usual) await app.ax.deleteSession(id);
  await app.show(usual);
  const all = await atBothSizes(10, 'sessions', async (size, note) => {
    for (let count = (await app.ax.sessions()).length; count < size; count++) await app.ax.fork(usual);
    for (const _ of ROUNDS.slice(1)) {
      await app.start();
      await app.ax.sessions();
      note('The first search of all sessions after a start', await timed(app, 'searchSessions', '회의록 absent'));
      note('A further search of all sessions', await timed(app, 'searchSessions', '정리 missing'));
      note('Insights, first after a start', await timed(app, 'runs'));
      const [backup = 0, deleting = 0, restore = 0] = await app.evaluate(backUpAndRestore);
      note('A backup', backup);
      note('Deleting every session', deleting);
      note('Restoring a backup', restore);
    }
  });
  return [...one, ...all];
}

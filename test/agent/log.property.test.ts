import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { requestOf } from '../../src/agent/context/request.ts';
import { Event } from '../../src/agent/log/events.ts';
import { eventsInEffect, fold } from '../../src/agent/log/fold.ts';
import { MAIN, threadOf } from '../../src/agent/log/state.ts';
import { summaryOf } from '../../src/agent/log/views.ts';
import { openDatabase } from '../../src/db/database.ts';
import { readEvents, readTail, writeCommit } from '../../src/db/log-store.ts';
import { call, Rig, read, say, together, write } from './harness.ts';

const reply = fc.constantFrom(
  say('Done.'),
  say(''),
  read('a.txt'),
  together(write('b.txt', 'b'), read('none')),
  call('invented', {}),
  call('AskUserQuestion', { questions: [{ question: 'Which?' }] }),
  call('TodoWrite', { todos: [{ content: 'Step', status: 'pending' }] }),
);
const action = fc.tuple(fc.constantFrom('send', 'yes', 'no', 'cancel', 'compact', 'rewind'), fc.nat());
const session = fc.record({
  replies: fc.array(reply, { maxLength: 12 }),
  actions: fc.array(action, { minLength: 1, maxLength: 10 }),
});

/** Whatever a user and a model might do to one session. */
async function play({ replies, actions }) {
  const rig = new Rig({
    files: { 'a.txt': 'a' },
    script: [...replies, say('Done.')],
    settings: { permissions: { defaultMode: 'default' } },
  });
  for (const [kind, number] of actions) {
    const { status } = summaryOf('session', rig.state);
    const { journal } = rig.session;
    if (kind === 'send') await rig.send(`Message ${number}`);
    else if (kind === 'cancel') await rig.cancel();
    else if (kind === 'compact' && status === 'idle') await rig.session.perform({ type: 'compact' });
    else if (kind === 'rewind')
      journal.append({ type: 'rewound', to: 1 + (number % rig.state.log.length), conversation: true, files: false });
    else if (status === 'waiting') await rig.answer(kind === 'yes');
    await journal.commit();
  }
  return rig;
}

const check = (holds) =>
  fc.assert(
    fc.asyncProperty(session, fc.nat(), async (given, number) => holds(await play(given), number)),
    { seed: 11, numRuns: 60 },
  );

describe('any log', () => {
  it('holds valid events, numbered from 1, that fold to the state that wrote them', () =>
    check(({ store, state }) => {
      expect(store.events.map((event) => Event.parse(event))).toEqual(store.events);
      expect(store.events.map(({ seq }) => seq)).toEqual(store.events.map((_, index) => index + 1));
      const reread = fold(store.events);
      expect(summaryOf('session', reread)).toEqual(summaryOf('session', state));
      expect(requestOf(threadOf(reread, MAIN))).toEqual(requestOf(threadOf(state, MAIN)));
    }));

  it('makes only requests in which each call is followed by its result', () =>
    check(({ requests }) => {
      for (const { messages } of requests)
        for (const [index, { calls = [] }] of messages.entries())
          expect(messages.slice(index + 1, index + 1 + calls.length).map((result) => result.call)).toEqual(
            calls.map(({ id }) => id),
          );
    }));

  it('is stored once, and its tail is read without what a rewind set aside', () =>
    check(async ({ store: { events }, state }, number) => {
      const db = openDatabase(crypto.randomUUID());
      const commit = { events, blobs: new Map(), summary: summaryOf('session', state) };
      await writeCommit(db, commit);
      await expect(
        writeCommit(db, { ...commit, summary: { ...commit.summary, title: 'A second writer' } }),
      ).rejects.toThrow();
      expect([await readEvents(db, 'session'), await db.sessions.get('session')]).toEqual([events, commit.summary]);
      const limit = 1 + (number % 20);
      expect(await readTail(db, 'session', events.length, limit)).toEqual(eventsInEffect(events).slice(-limit));
      db.close();
    }));
});

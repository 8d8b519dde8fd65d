import type { Command } from '../../agent/command.ts';
import { messageOf } from '../../agent/failure.ts';
import { FORMAT_VERSION } from '../../agent/log/events.ts';
import { extend } from '../../agent/log/fold.ts';
import { Journal } from '../../agent/log/journal.ts';
import { emptyState, type State } from '../../agent/log/state.ts';
import type { Halt } from '../../agent/log/summary.ts';
import { creationOf, hasWork, waitingOf } from '../../agent/log/views.ts';
import type { Blobs } from '../../agent/ports/files.ts';
import type { Store } from '../../agent/ports/store.ts';
import type { Session } from '../../agent/session.ts';
import { secretsOf } from '../../agent/settings/secrets.ts';
import { readBlob, readEvents, writeCommit } from '../../db/log-store.ts';
import type { Services } from '../services.ts';
import { createCourier } from './courier.ts';
import { Leases } from './leases.ts';
import { lockedSessions } from './lock.ts';

/** How many idle sessions stay folded in memory. */
const KEPT_STATES = 4;

/** The loop is not needed until something is sent, so it stays out of the script that the prompt box waits for. */
const loadEngine = () => Promise.all([import('../../agent/session.ts'), import('./environment.ts')]);

/** Long enough for the first session to be drawn. */
const PREPARE_AFTER_MS = 500;

export const noSuchSession = (id: string): Error => new Error(`There is no session ${id}. It may have been deleted.`);

export type SessionHost = ReturnType<typeof createSessionHost>;

/** Runs sessions in this tab, and sees that no other tab runs the same one. */
export function createSessionHost(services: Services) {
  const { db, notify } = services;
  const loaded = new Map<string, Session>();
  /** Sessions that this tab shows, with the lease that waits for their driver's death, if one is waiting. */
  const followed = new Map<string, { driverIsAlive: boolean; waiting: boolean }>();
  let isPrepared = false;
  const leases = new Leases(load);
  const courier = createCourier({
    perform: (id, command) => (leases.holds(id) ? performHere(id, command) : undefined),
    announce: (id) => loaded.get(id)?.busy && notify({ type: 'driving', session: id, driving: true }),
  });

  const store: Store = {
    blob: (hash) => readBlob(db, hash),
    async commit(commit) {
      await writeCommit(db, commit);
      notify({ type: 'events', session: commit.summary.id, events: commit.events, summary: commit.summary });
    },
  };

  async function load(id: string): Promise<Session> {
    const kept = loaded.get(id)?.journal;
    const state: State = kept && !kept.broken ? kept.state : emptyState();
    loaded.delete(id);
    const [summary, config] = await Promise.all([db.sessions.get(id), services.settings.resolve()]);
    if (!summary) throw noSuchSession(id);
    if (summary.seq < state.log.length) return load(id);
    if (summary.seq > state.log.length)
      for (const event of await readEvents(db, id, state.log.length + 1)) extend(state, event);
    const [{ Session }, { openEnvironment }] = await loadEngine();
    // For a run that began first, or that no screen shows: the model's first reply gives the sandbox time to start.
    if (!isPrepared) void services.sandbox.warm();
    isPrepared = true;
    const journal = new Journal(id, state, store);
    journal.secrets = secretsOf(config.settings);
    const session = new Session(
      journal,
      () => openEnvironment(services, id, creationOf(state).workspace),
      (driving) => notify({ type: 'driving', session: id, driving }),
    );
    loaded.set(id, session);
    for (const other of [...loaded.keys()].slice(0, -KEPT_STATES)) if (!leases.holds(other)) loaded.delete(other);
    return session;
  }

  function withSession<Result>(id: string, work: (session: Session) => Promise<Result>): Promise<Result> {
    return leases.use(id, (session) =>
      work(session).catch((error) => {
        if (session.journal.broken) notify({ type: 'fault', session: id, message: messageOf(error) });
        throw error;
      }),
    );
  }

  const performHere = (id: string, command: Command) => withSession(id, (session) => session.perform(command));

  /** The lock comes to this tab when its holder halts or dies. Only a run that was cut short has work left then. */
  function awaitDriver(id: string): void {
    const follower = followed.get(id);
    if (!follower || follower.waiting || leases.holds(id)) return;
    follower.waiting = true;
    withSession(id, async (session) => {
      follower.waiting = false;
      const { state } = session.journal;
      const takeOver = follower.driverIsAlive && hasWork(state) && !waitingOf(state);
      follower.driverIsAlive = false;
      if (takeOver) await session.perform({ type: 'resume' });
      else if (!session.busy) notify({ type: 'driving', session: id, driving: false });
    }).catch(() => {
      follower.waiting = false;
      notify({ type: 'driving', session: id, driving: false });
    });
  }

  services.listen((notice) => {
    const follower = 'session' in notice ? followed.get(notice.session) : undefined;
    if (!follower || notice.type !== 'driving' || leases.holds(notice.session)) return;
    follower.driverIsAlive = notice.driving;
    if (notice.driving) awaitDriver(notice.session);
  });

  return {
    summary: async (id: string) => (await db.sessions.get(String(id))) ?? Promise.reject(noSuchSession(id)),

    /** `fill` may add to the new log, as a fork does, before anything is stored. */
    async create(workspace: string, fill?: (journal: Journal, blobs: Blobs) => void | Promise<void>): Promise<string> {
      const folder = await db.workspaces.get(workspace);
      if (!folder) throw new Error(`There is no folder ${workspace}. Open it first.`);
      const journal = new Journal(crypto.randomUUID(), emptyState(), store);
      journal.append({ type: 'session-created', version: FORMAT_VERSION, workspace, folder: folder.name });
      await fill?.(journal, journal.blobs);
      await journal.commit();
      notify({ type: 'changed', what: 'sessions' });
      return journal.id;
    },

    /** Performs a command in whichever tab writes the session: this one, if no other does or if that one dies. */
    async submit(id: string, command: Command): Promise<Halt> {
      if (leases.holds(id)) return performHere(id, command);
      const lease = leases.take(id);
      const forwarded = courier.forward(id, command);
      try {
        const halt = await Promise.race([forwarded.result, lease.resource.then(() => undefined)]);
        forwarded.stop();
        return halt ?? (await performHere(id, command));
      } finally {
        forwarded.stop();
        lease.release();
      }
    },

    /** For work that no run may overlap, such as a rewind. Rejects while the session runs, in any tab. */
    async alone<Result>(
      id: string,
      work: (journal: Journal, ...given: Parameters<Parameters<Session['alone']>[0]>) => Promise<Result>,
    ): Promise<Result> {
      const elsewhere = !leases.holds(id) && (await lockedSessions()).includes(id);
      if (elsewhere && (await db.sessions.get(id))?.status === 'running')
        throw new Error('The session is running in another tab. Stop it first, or wait until it ends.');
      return withSession(id, (session) => session.alone((env, signal) => work(session.journal, env, signal)));
    },

    /** Once for each tab, unless a run has begun meanwhile. A failure is met again, and told, at the first send. */
    prepareFor(workspace: string): void {
      setTimeout(() => {
        if (isPrepared) return;
        isPrepared = true;
        Promise.all([import('../prepare.ts'), loadEngine()])
          .then(([{ prepare }]) => prepare(services, workspace))
          .catch(() => {});
      }, PREPARE_AFTER_MS);
    },

    /** From now on this tab takes the session over if its driver dies. Returns whether it has a driver. */
    async follow(id: string): Promise<boolean> {
      if (!followed.has(id)) followed.set(id, { driverIsAlive: false, waiting: false });
      if (leases.holds(id)) return loaded.get(id)?.busy ?? false;
      if (!(await lockedSessions()).includes(id)) return false;
      // After a reload the lock is still the dying page's, which does not answer. That run must wait for Resume.
      courier.askWhoDrives(id);
      awaitDriver(id);
      return true;
    },
  };
}

import { Agent } from './agent.ts';
import type { Command } from './command.ts';
import { summarise } from './context/compaction.ts';
import { runDirectCommand } from './direct-command.ts';
import { abandonRun, drive, stoppedByUser } from './drive.ts';
import { judgeAgain } from './gates/close.ts';
import { rollForward } from './log/apply.ts';
import type { Journal } from './log/journal.ts';
import { MAIN } from './log/state.ts';
import type { Halt } from './log/summary.ts';
import { haltOf, hasWork, waitingOf } from './log/views.ts';
import type { Environment } from './ports/environment.ts';

interface Job {
  stop: AbortController;
  done: Promise<void>;
}

/** Takes one session's commands, and sees that at most one job at a time works on its log. */
export class Session {
  readonly journal: Journal;
  readonly #openEnvironment: () => Promise<Environment>;
  readonly #onBusy: (busy: boolean) => void;
  #job: Job | undefined;

  constructor(
    journal: Journal,
    openEnvironment: () => Promise<Environment>,
    onBusy: (busy: boolean) => void = () => {},
  ) {
    this.journal = journal;
    this.#openEnvironment = openEnvironment;
    this.#onBusy = onBusy;
  }

  get busy(): boolean {
    return this.#job !== undefined;
  }

  /** Resolves at the next halt for a command that lets the run go on, and once it is on disk for any other. */
  async perform(command: Command): Promise<Halt> {
    const { journal } = this;
    const { state } = journal;
    switch (command.type) {
      case 'send': {
        const { id, text, images } = command;
        if (!state.messageIds.has(id)) journal.append({ type: 'message-queued', id, text, images });
        return this.#run();
      }
      case 'answer':
        this.#answer(command);
        return this.#run();
      case 'resume':
        if (!this.busy && state.run && hasWork(state) && !state.run.ended && !waitingOf(state))
          journal.append({ type: 'run-resumed' });
        return this.#run();
      case 'cancel':
        await this.#cancel();
        break;
      case 'shell':
        if (!state.messageIds.has(command.id))
          await this.#betweenRuns((agent) => runDirectCommand(agent, command.id, command.command));
        break;
      case 'withdraw':
        if (state.queue.some(({ id }) => id === command.id))
          journal.append({ type: 'message-withdrawn', id: command.id });
        break;
      case 'set-mode':
        journal.append({ type: 'mode-changed', mode: command.mode });
        break;
      case 'set-model':
        journal.append({ type: 'model-chosen', model: command.model });
        break;
      case 'rename':
        journal.append({ type: 'session-renamed', title: command.title });
        break;
      case 'compact':
        if (state.run)
          await this.#betweenRuns((agent) =>
            summarise(agent, { trigger: 'manual', instructions: command.instructions }),
          );
        break;
      case 'accept-test-changes':
        if (state.run) await this.#betweenRuns(judgeAgain);
        break;
    }
    await journal.commit();
    return haltOf(state);
  }

  /** Does work that no run may overlap, such as a rewind. */
  async alone<Result>(work: (env: Environment, signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.busy) throw new Error('The session is running. Stop it first, or wait until it ends.');
    const stop = new AbortController();
    const result = this.#openEnvironment().then(async (env) => {
      await rollForward(this.journal, env.folder);
      return work(env, stop.signal);
    });
    const done = result
      .finally(() => this.journal.commit())
      .finally(() => {
        this.#job = undefined;
        this.#onBusy(false);
      });
    this.#job = {
      stop,
      done: done.then(
        () => {},
        () => {},
      ),
    };
    this.#onBusy(true);
    return done;
  }

  async #run(): Promise<Halt> {
    const { state } = this.journal;
    while (this.#job) await this.#job.done;
    if (hasWork(state) || state.unsettled.size) await this.alone((env, signal) => drive(this.journal, env, signal));
    await this.journal.commit();
    return haltOf(state);
  }

  async #cancel(): Promise<void> {
    while (this.#job) {
      this.#job.stop.abort(stoppedByUser());
      await this.#job.done;
    }
    const { state } = this.journal;
    // Changes that were logged are finished first. Without the folder they stay logged, for the next run to finish.
    if (state.unsettled.size) await this.alone(async () => {}).catch(() => {});
    if (state.run && !state.run.ended) abandonRun(this.journal);
    else if (hasWork(state)) for (const { id } of state.queue) this.journal.append({ type: 'message-withdrawn', id });
  }

  #betweenRuns(work: (agent: Agent) => Promise<unknown>): Promise<unknown> {
    const { state } = this.journal;
    if (hasWork(state)) throw new Error('A run is unfinished. Stop it first, or wait until it ends.');
    return this.alone(async (env, signal) => work(await Agent.start(this.journal, env, signal, MAIN)));
  }

  #answer({ on, call, answer: { allow, text, scope, plan } }: Extract<Command, { type: 'answer' }>): void {
    const waiting = waitingOf(this.journal.state);
    if (waiting?.on !== on || waiting.call.id !== call) return;
    const about = { call, thread: this.journal.state.calls.get(call)?.thread || undefined };
    if (waiting.on === 'plan')
      this.journal.append({ type: 'plan-decided', ...about, approved: allow, comment: text, plan });
    else if (waiting.on === 'question') this.journal.append({ type: 'question-answered', ...about, text });
    else {
      const reason = [allow ? 'The user allowed it.' : 'The user refused.', text && `They say: ${text}`]
        .filter(Boolean)
        .join(' ');
      const lasting = allow && scope && scope !== 'once' && waiting.rules.length > 0;
      this.journal.append({
        type: 'permission-decided',
        ...about,
        ruling: {
          behavior: allow ? 'allow' : 'deny',
          layer: 'person',
          reason,
          rule: lasting ? waiting.rules.join(', ') : undefined,
        },
        sessionRules: lasting && scope === 'session' ? waiting.rules : undefined,
      });
    }
  }
}

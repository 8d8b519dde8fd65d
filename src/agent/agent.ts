import { Failure } from './failure.ts';
import type { EventOf, NewEvent } from './log/events.ts';
import { decisionKey } from './log/fold.ts';
import type { Journal } from './log/journal.ts';
import type { Content, PermissionMode, Verdict } from './log/records.ts';
import { notesSinceReply, type Run, type State, type Thread, threadOf } from './log/state.ts';
import { modeInForce } from './permissions/mode.ts';
import { readRules } from './permissions/reading.ts';
import { type RuleSet, rulesInForce } from './permissions/rule-set.ts';
import type { Environment } from './ports/environment.ts';
import type { Layer } from './ports/files.ts';
import type { Tool } from './ports/tool.ts';
import type { ResolvedSettings } from './settings/layers.ts';
import type { AnyModel, Settings } from './settings/schema.ts';
import { secretsOf } from './settings/secrets.ts';

/** Ends a run before the gates have their say. */
export class RunEnd extends Error {
  readonly verdict: Verdict;

  constructor(verdict: Verdict, reason: string) {
    super(reason);
    this.verdict = verdict;
  }
}

type Fields<Type extends NewEvent['type']> = Omit<EventOf<Type>, 'seq' | 'at' | 'type'>;

/** One thread at work: what the loop, the pipeline, the hooks and the gates all need at hand. It keeps no state. */
export class Agent {
  readonly journal: Journal;
  readonly env: Environment;
  readonly signal: AbortSignal;
  readonly thread: Thread;
  config!: ResolvedSettings;
  tools!: Tool[];

  private constructor(journal: Journal, env: Environment, signal: AbortSignal, thread: string) {
    this.journal = journal;
    this.env = env;
    this.signal = signal;
    this.thread = threadOf(journal.state, thread);
  }

  static async start(journal: Journal, env: Environment, signal: AbortSignal, thread: string): Promise<Agent> {
    const agent = new Agent(journal, env, signal, thread);
    await agent.refresh();
    return agent;
  }

  /** Takes up changed settings, so that a new rule holds from the next step on. */
  async refresh(): Promise<void> {
    const config = await this.unlessStopped(this.env.settings());
    const fatal = config.problems.find((problem) => problem.fatal);
    if (fatal) throw new RunEnd('error', fatal.message);
    if (config !== this.config) this.journal.secrets = secretsOf(config.settings);
    this.config = config;
    this.tools = await this.unlessStopped(this.env.tools(config));
  }

  get state(): State {
    return this.journal.state;
  }

  get run(): Run {
    if (!this.state.run) throw new Error('Nothing has been asked in this session yet.');
    return this.state.run;
  }

  get settings(): Settings {
    return this.config.settings;
  }

  get rules(): RuleSet {
    const { run, sessionRules } = this.state;
    return rulesInForce(this.config.rules, sessionRules, run?.ended ? undefined : run?.hookRules);
  }

  get mode(): PermissionMode {
    return modeInForce(this.state, this.config);
  }

  get model(): AnyModel {
    const { run, model } = this.state;
    const chosen = this.findModel(run?.fallback, this.thread.subagent?.model, model, this.settings.model);
    if (chosen) return chosen;
    throw new RunEnd('error', 'No model is set. Add one in the settings.');
  }

  /** The first of these ids that names a model; the first model when none does. */
  findModel(...ids: (string | undefined)[]): AnyModel | undefined {
    const { models } = this.settings;
    return ids.flatMap((id) => models.filter((model) => model.id === id))[0] ?? models[0];
  }

  append(event: NewEvent): void {
    this.journal.append({ thread: this.thread.id || undefined, ...event });
  }

  /** Says something to the model, unless it was said since the last reply. */
  tell(note: Fields<'context-added'>): void {
    const said = notesSinceReply(this.thread).some(
      ({ source, label }) => source === note.source && label === note.label,
    );
    if (!said) this.append({ type: 'context-added', ...note });
  }

  /** Logs a decision, unless it was logged since the last reply. */
  decide(decision: Fields<'decision-made'>): void {
    const key = decisionKey({ call: decision.call, message: this.journal.hide(decision.message) });
    if (!this.thread.decisions.has(key)) this.append({ type: 'decision-made', ...decision });
  }

  /** Without `onGuardedRead` nobody can be asked, so a file under an ask rule is unreadable. */
  openLayer(options: { overlay?: Map<string, Content>; onGuardedRead?(path: string): void } = {}): Layer {
    const { overlay, onGuardedRead } = options;
    const { rules } = this;
    const rulingFor = readRules(rules);
    return this.env.folder.openLayer({
      blobs: this.journal.blobs,
      overlay: new Map([...this.state.scratch, ...(overlay ?? [])]),
      readRule(path) {
        const behavior = rulingFor(path)?.behavior ?? 'allow';
        return behavior === 'ask' && !onGuardedRead ? 'deny' : behavior;
      },
      rulesKey: rules.readKey,
      onGuardedRead: onGuardedRead ?? (() => {}),
      legacyEncoding: this.settings.legacyEncoding,
    });
  }

  /** Undefined when the file is missing, unreadable or binary. */
  async readText(path: string, layer = this.openLayer()): Promise<string | undefined> {
    try {
      return this.env.decode(await layer.read(path), this.settings.legacyEncoding);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  }

  /** Stop takes effect at once, even on work that does not heed the signal. */
  unlessStopped<Result>(work: Promise<Result>): Promise<Result> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      const stop = () => reject(signal.reason);
      if (signal.aborted) stop();
      signal.addEventListener('abort', stop);
      work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
    });
  }
}

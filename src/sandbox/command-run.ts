import { z } from 'zod';
import { joinBytes } from '../agent/bytes.ts';
import { Failure } from '../agent/failure.ts';
import { LIMITS } from '../agent/limits.ts';
import { type Dispatch, Report } from '../agent/log/records.ts';
import { shortPath, WORKSPACE } from '../agent/paths.ts';
import type { Bytes } from '../agent/ports/files.ts';
import type { ShellRequest, ShellResult } from '../agent/ports/sandbox.ts';
import { encodeText } from './byte-text.ts';
import { Draft, sourceOf } from './draft.ts';
import { outputText } from './output-text.ts';
import type { Pool, Runner, Shell } from './pool.ts';
import { PROGRAMS, type ShellOutput } from './program.ts';
import type { Dispatched, ProgramHost, ProgramJob, ShellJob } from './protocol.ts';
import { walksOf } from './searching/walks.ts';

const bytes = z.custom<Bytes>((value) => value instanceof Uint8Array);
const Edits = z.array(z.tuple([z.string(), z.union([bytes, z.literal('directory'), z.null()])]));
const Surroundings = z.object({ cwd: z.string(), env: z.record(z.string(), z.string()), stdin: bytes });
/** A program's worker runs the model's code, so nothing that it sends is taken on trust. */
const Outcome = z.object({
  stdout: bytes,
  stderr: bytes,
  exitCode: z.number(),
  edits: Edits,
  reports: z.array(Report),
  touched: z.array(z.string()),
  retire: z.boolean(),
});

const NOTHING: Bytes = new Uint8Array();
const TIMED_OUT = 124;
const REASONS_SHOWN = 5;

/** Where a shell or a program stands in the tree of those that started it. */
interface Place {
  draft: Draft;
  depth: number;
  /** The workers that the nearest `timeout` would end. */
  workers: Set<Shell | Runner>;
}

/**
 * One command, from the agent's worker: it joins the shell, the programs that the shell starts and the shells that
 * those start, none of which can reach another. Only shells, which run no JavaScript of the model's, report commands.
 */
export class CommandRun {
  readonly #pool: Pool;
  readonly #request: ShellRequest;
  readonly #busy = new Set<Shell | Runner>();
  readonly #commands = new Map<string, Dispatch>();
  readonly #redirects = new Set<string>();
  readonly #reports: Report[] = [];
  readonly #refusals = new Set<string>();
  #printed: Bytes[] = [];
  /** The user may yet refuse a guarded read, so no worker that could have kept the bytes outlives it. */
  #sawSecret = false;
  readonly #ending = new AbortController();

  constructor(pool: Pool, request: ShellRequest) {
    this.#pool = pool;
    this.#request = request;
  }

  async result(): Promise<ShellResult> {
    const { command, layer, signal, python, timeoutMs, stdin = '', env = {}, legacyEncoding } = this.#request;
    const draft = new Draft(
      sourceOf(layer, this.#refusals, () => {
        this.#sawSecret = true;
      }),
    );
    const job = { command, cwd: WORKSPACE, env, stdin: encodeText(stdin), python, nested: false };
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stop = () => {};
    const output = await new Promise<ShellOutput | undefined>((resolve, reject) => {
      stop = () => reject(new Failure('cancelled', 'The command was stopped, and changed nothing.'));
      if (signal.aborted) return stop();
      signal.addEventListener('abort', stop);
      // The sandbox's own start is not the command's time.
      const startClock = () => {
        timer = setTimeout(() => resolve(undefined), timeoutMs);
      };
      this.#shell(job, { draft, depth: 0, workers: new Set() }, startClock).then(resolve, reject);
    }).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
      this.#end();
    });
    if (output) await draft.commit(layer);
    const refusals = [...this.#refusals].slice(0, REASONS_SHOWN).map((reason) => `${reason}\n`);
    return {
      stdout: outputText(output?.stdout ?? joinBytes(this.#printed), legacyEncoding),
      stderr: outputText(output?.stderr ?? NOTHING, legacyEncoding) + refusals.join(''),
      exitCode: output?.exitCode ?? TIMED_OUT,
      timedOut: !output,
      commands: [...this.#commands.values()],
      redirects: output ? [...this.#redirects] : [],
      reports: output ? this.#reports : [],
    };
  }

  #end(): void {
    this.#ending.abort('ended');
    if (this.#busy.size === 0) return;
    for (const worker of this.#busy) worker.end();
    void this.#pool.checkFrame();
    void this.#pool.warm();
  }

  /** A worker goes back to the pool only from a job that ended well. */
  async #using<Result>(worker: Shell | Runner, place: Place, job: () => Promise<Result>): Promise<Result> {
    if (this.#ending.signal.aborted) {
      this.#pool.release(worker);
      throw new Error('The command has ended.');
    }
    this.#busy.add(worker);
    place.workers.add(worker);
    try {
      return await job();
    } catch (error) {
      worker.end();
      throw error;
    } finally {
      this.#busy.delete(worker);
      place.workers.delete(worker);
      worker.channel.serving = undefined;
      this.#pool.release(worker);
    }
  }

  #note({ commands, redirects }: Dispatched): void {
    for (const command of commands) this.#commands.set(JSON.stringify(command), command);
    for (const path of redirects) this.#redirects.add(shortPath(path));
  }

  async #shell(job: ShellJob, place: Place, onStart?: () => void): Promise<ShellOutput> {
    const shell = await this.#pool.shell();
    const { draft } = place;
    const workers = new Set<Shell | Runner>();
    const stopPrograms = () => {
      for (const worker of workers) worker.end();
    };
    return this.#using(shell, place, async () => {
      onStart?.();
      shell.channel.serving = {
        stat: (path) => draft.stat(path),
        list: (path) => draft.list(path),
        read: (path) => draft.read(path),
        search: (path) => draft.search(path),
        isGuarded: async (path) => draft.isGuarded(path),
        write: (path, content) => draft.write(path, content),
        append: (path, content) => draft.append(path, content),
        makeDirectory: (path) => draft.makeDirectory(path),
        remove: (path) => draft.remove(path),
        ...walksOf(draft, this.#request.layer, this.#ending.signal),
        asset: (path) => this.#pool.asset(path),
        stopPrograms,
        program: (program, nested, dispatched) => {
          this.#note(dispatched);
          return this.#program(program, nested, { ...place, workers });
        },
      };
      const output = await shell.channel.call('run', job).finally(stopPrograms);
      this.#note(output);
      return output;
    });
  }

  async #program(job: ProgramJob, nested: boolean, place: Place): Promise<ShellOutput> {
    const { layer, hook } = this.#request;
    const runner = await this.#pool.runner(PROGRAMS[job.argv[0] ?? ''] ?? 'js', `${hook === true}:${layer.cacheKey}`);
    return this.#using(runner, place, async () => {
      const feed = await runner.feeder.begin(job, place.draft, layer.packagesRevision());
      runner.channel.serving = {
        load: (paths) => feed.load(paths),
        miss: (miss) => feed.miss(miss),
        shell: (...call) => this.#childShell(call, nested, place),
        asset: (path) => this.#pool.asset(path),
        printed: (chunk) => {
          if (chunk === null) this.#printed = [];
          else if (this.#printed.length < LIMITS.printsBeforeTimeOut) this.#printed.push(bytes.parse(chunk));
        },
      };
      const outcome = Outcome.parse(await runner.channel.call('run', job, feed.start));
      runner.channel.serving = undefined;
      this.#printed = [];
      await place.draft.adopt(outcome.edits);
      this.#reports.push(...outcome.reports);
      if (!feed.finish(outcome.touched) || outcome.retire || this.#sawSecret) runner.end();
      return { stdout: outcome.stdout, stderr: outcome.stderr, exitCode: outcome.exitCode };
    });
  }

  async #childShell([command, surroundings, edits]: Parameters<ProgramHost['shell']>, nested: boolean, place: Place) {
    if (place.depth >= LIMITS.childProcessDepth)
      throw new Error(`Child processes may go ${LIMITS.childProcessDepth} deep, and no deeper.`);
    const parent = new Draft(place.draft);
    await parent.adopt(Edits.parse(edits));
    const draft = new Draft(parent);
    const job = { ...Surroundings.parse(surroundings), command: String(command), python: this.#request.python, nested };
    const { stdout, stderr, exitCode } = await this.#shell(job, { ...place, draft, depth: place.depth + 1 });
    return { stdout, stderr, exitCode, edits: draft.edits.all() };
  }
}

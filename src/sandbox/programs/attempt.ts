import { joinBytes } from '../../agent/bytes.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Report } from '../../agent/log/records.ts';
import type { Bytes, Entry } from '../../agent/ports/files.ts';
import { encodeText } from '../byte-text.ts';
import type { Channel } from '../channel.ts';
import { type Edit, Edits } from '../edits.ts';
import { fileError } from '../file-error.ts';
import { canonical, isRooted, parentOf } from '../file-names.ts';
import type { Process, ShellOutput, Stat } from '../program.ts';
import type { Miss, ProgramHost, ProgramJob, ProgramOutcome, ProgramWorker, Surroundings } from '../protocol.ts';
import { type Mirror, UNKNOWN } from './mirror.ts';

const FLOODED = `Stopped: it printed over ${LIMITS.outputBytes / 2 ** 20} MB.`;

/** A child process that has run, for later attempts to take as given. */
export interface Child extends ShellOutput {
  command: string;
  edits: Edit[];
}

/** Why an attempt is void. */
export type Need = { miss: Miss } | { index: number; command: string; surroundings: Surroundings; edits: Edit[] };

/** What all attempts at one run share. */
export interface Retries {
  children: Child[];
  supply(need: Need): Promise<void>;
  /** The state of `Math.random`. */
  random: Uint32Array;
}

const now = Date.now;

/** One try at running a program to its end, with nothing but what the mirror already holds. */
export class Attempt {
  need: Need | undefined;
  retire = false;
  readonly process: Process;
  readonly #mirror: Mirror;
  readonly #host: Channel<ProgramHost, ProgramWorker>;
  readonly #retries: Retries;
  #edits = new Edits();
  readonly #reports: Report[] = [];
  readonly #output = { stdout: [] as Bytes[], stderr: [] as Bytes[] };
  #outputBytes = 0;
  #childrenMet = 0;
  #over = false;

  constructor(job: ProgramJob, mirror: Mirror, host: Channel<ProgramHost, ProgramWorker>, retries: Retries) {
    this.#mirror = mirror;
    this.#host = host;
    this.#retries = retries;
    this.process = {
      argv: [...job.argv],
      env: { ...job.env },
      cwd: job.cwd,
      stdin: job.stdin.slice(),
      files: {
        stat: (path) => this.#stat(this.#enter(path)),
        list: (path) => this.#list(this.#enter(path)),
        read: (path) => this.#read(this.#enter(path)),
        write: (path, bytes) => this.#write(this.#enter(path), bytes),
        makeDirectory: (path) => this.#makeDirectory(this.#enter(path)),
        remove: (path) => this.#edits.set(this.#enter(path), null),
        load: (paths) => this.#load(paths),
      },
      stdout: (data) => this.#print('stdout', data),
      stderr: (data) => this.#print('stderr', data),
      report: (report) => void this.#reports.push(report),
      shell: (command, surroundings) => this.#shell(command, surroundings),
      part: (work) => this.#part(work),
      asset: (path) => host.call('asset', path),
      retire: () => {
        this.retire = true;
      },
    };
  }

  end(exitCode: number): Omit<ProgramOutcome, 'touched' | 'retire'> {
    this.#over = true;
    const flooded = this.#outputBytes > LIMITS.outputBytes;
    if (flooded) this.#output.stderr.push(encodeText(`\n${FLOODED}\n`));
    return {
      stdout: joinBytes(this.#output.stdout),
      stderr: joinBytes(this.#output.stderr),
      exitCode: flooded ? 1 : exitCode,
      edits: this.#finalEdits(),
      reports: this.#reports,
    };
  }

  /** A file that grew by appending is a view of a larger buffer, all of which would be sent along. */
  #finalEdits(): Edit[] {
    return this.#edits
      .all()
      .map(([path, written]) => [path, written instanceof Uint8Array ? new Uint8Array(written) : written]);
  }

  async #part<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#enter('/');
    const rollBack = this.#mark();
    for (;;) {
      const [outcome] = await Promise.allSettled([work()]);
      if (!this.need) return outcome.status === 'fulfilled' ? outcome.value : Promise.reject(outcome.reason);
      await this.#retries.supply(this.need);
      rollBack();
    }
  }

  #mark(): () => void {
    const { stdout, stderr } = this.#output;
    const lengths = [stdout, stderr, this.#reports].map((list) => [list, list.length] as const);
    const [edits, outputBytes, childrenMet] = [this.#edits.all(), this.#outputBytes, this.#childrenMet];
    const random = this.#retries.random.slice();
    return () => {
      for (const [list, length] of lengths) list.length = length;
      this.#edits = new Edits();
      for (const [path, written] of edits) this.#edits.set(path, written);
      this.#outputBytes = outputBytes;
      this.#childrenMet = childrenMet;
      this.#retries.random.set(random);
      this.need = undefined;
      if (outputBytes > 0) this.#host.call('printed', joinBytes([...stdout, ...stderr])).catch(() => {});
    };
  }

  #enter(path: string): string {
    if (this.need || this.#over) throw new Error('This run is over.');
    return canonical(path);
  }

  #lack(need: Need): never {
    this.need ??= need;
    throw new Error('This run starts again.');
  }

  #print(stream: 'stdout' | 'stderr', data: string | Bytes): void {
    if (this.need || this.#over) return;
    const bytes = typeof data === 'string' ? encodeText(data.toWellFormed()) : new Uint8Array(data);
    this.#outputBytes += bytes.length;
    if (this.#outputBytes > LIMITS.outputBytes) throw new Error(FLOODED);
    this.#output[stream].push(bytes);
    if (this.#output.stdout.length + this.#output.stderr.length <= LIMITS.printsBeforeTimeOut)
      this.#host.call('printed', bytes).catch(() => {});
  }

  #kindOf(path: string): Entry['kind'] | undefined {
    const written = this.#edits.at(path);
    if (written !== undefined) return written instanceof Uint8Array ? 'file' : (written ?? undefined);
    const kind = this.#mirror.kindOf(path);
    return kind === UNKNOWN ? this.#lack({ miss: { path, bytes: false } }) : kind;
  }

  #stat(path: string): Stat | undefined {
    const kind = this.#kindOf(path);
    const written = this.#edits.at(path);
    if (kind !== 'file') return kind && { kind, size: 0, modified: 0 };
    if (written) return { kind, size: written.length, modified: now() };
    // Most callers only ask what exists, which the directory's listing answers.
    const about = () => {
      const finding = this.#mirror.find(path);
      return finding?.kind === 'file' ? finding : this.#lack({ miss: { path, bytes: false } });
    };
    return {
      kind,
      get size() {
        return about().size;
      },
      get modified() {
        return about().modified;
      },
    };
  }

  #list(path: string): Entry[] {
    const kind = this.#kindOf(path);
    if (kind !== 'directory') throw fileError(kind ? 'ENOTDIR' : 'ENOENT', path);
    if (this.#edits.at(path)) return this.#edits.list(path, []);
    const finding = this.#mirror.find(path);
    if (finding?.kind !== 'directory') return this.#lack({ miss: { path, bytes: false } });
    return [...this.#edits.list(path, finding.entries)];
  }

  #read(path: string): Bytes {
    const kind = this.#kindOf(path);
    if (kind !== 'file') throw fileError(kind ? 'EISDIR' : 'ENOENT', path);
    const written = this.#edits.at(path);
    if (written instanceof Uint8Array) return written;
    const finding = this.#mirror.find(path);
    const { bytes, refusal } = finding?.kind === 'file' ? finding : {};
    if (refusal) throw Object.assign(new Error(refusal.message), { code: refusal.code });
    return bytes ?? this.#lack({ miss: { path, bytes: true } });
  }

  #write(path: string, bytes: Bytes): void {
    if (this.#kindOf(path) === 'directory') throw fileError('EISDIR', path);
    if (isRooted(path)) this.#makeDirectory(parentOf(path));
    this.#edits.set(path, bytes);
  }

  #makeDirectory(path: string): void {
    const kind = this.#kindOf(path);
    if (kind === 'file') throw fileError('ENOTDIR', path);
    if (kind) return;
    this.#makeDirectory(parentOf(path));
    this.#edits.set(path, 'directory');
  }

  async #load(paths: string[]): Promise<void> {
    const lacking = () => paths.map((path) => canonical(path)).filter((path) => !this.#mirror.holds(path));
    const wanted = lacking();
    if (wanted.length === 0 || this.#over) return;
    this.#mirror.learn(await this.#host.call('load', wanted));
    lacking(); // Marks them as touched, so that the next run finds them there.
  }

  #shell(command: string, { cwd, env, stdin }: Surroundings): ShellOutput {
    const surroundings = { cwd: this.#enter(cwd), env: { ...env }, stdin: new Uint8Array(stdin) };
    const index = this.#childrenMet++;
    const child = this.#retries.children[index];
    if (child?.command !== command) return this.#lack({ index, command, surroundings, edits: this.#finalEdits() });
    for (const [path, written] of child.edits) this.#edits.set(path, written);
    return { stdout: child.stdout.slice(), stderr: child.stderr.slice(), exitCode: child.exitCode };
  }
}

import type { TestResult } from '../../agent/log/records.ts';
import { shortPath } from '../../agent/paths.ts';
import type { Dialect } from '../node/modules/resolve.ts';
import { Runtime } from '../node/runtime.ts';
import { isDependency } from '../node/stack.ts';
import type { Process } from '../program.ts';
import type { Outcome } from './execute.ts';
import { describeFailure } from './failures.ts';
import { ownFiles, WHOLE_FILE } from './report.ts';

const FAILURES_IN_FULL = 10;
const FAILURES_NAMED = 50;

/** One test file's part in a run. */
export interface FileRun {
  runtime: Runtime;
  file: string;
  record(outcome: Outcome, file?: string): void;
  /** A failure that belongs to no test. */
  fail(error: unknown): void;
  /** Says that a module was loaded only for its shape, so that this test file does not cover it. */
  discount(path: string): void;
  /** Adds to an error's message. */
  detail(error: unknown): string;
  /** Says that every test that the file declares has its result. */
  finish(): void;
}

/** Gathers the results of one command, prints them, and reports them. */
export class TestRun {
  readonly tests: TestResult[] = [];
  readonly notes: string[] = [];
  filtered = false;
  complete = true;
  verbose = false;
  readonly #host: Process;
  readonly #runner: string;
  /** Each reading of a file counts one, and one that was not for its own sake is taken back. */
  readonly #read: [path: string, times: number][] = [];

  constructor(host: Process, runner: string) {
    this.#host = host;
    this.#runner = runner;
  }

  readonly noteRead = (path: string, times = 1): void => void (isDependency(path) || this.#read.push([path, times]));

  get hasFailures(): boolean {
    return this.tests.some(({ status }) => status === 'failed');
  }

  /** Runs `main` as a process of its own. Gives its exit code, and whether it called `finish`. */
  inProcess(file: string, dialect: Dialect, argv: string[], main: (run: FileRun) => Promise<number>) {
    const [tests, notes, read] = [this.tests.length, this.notes.length, this.#read.length];
    return this.#host.part(() => {
      [this.tests.length, this.notes.length, this.#read.length] = [tests, notes, read];
      return this.#attempt(file, dialect, argv, main);
    });
  }

  async #attempt(file: string, dialect: Dialect, argv: string[], main: (run: FileRun) => Promise<number>) {
    let finished = false;
    const exitCode = await Runtime.run(this.#host, { dialect, argv, onRead: this.noteRead }, (runtime) => {
      const run: FileRun = {
        runtime,
        file,
        detail: () => '',
        discount: (path) => this.noteRead(path, -1),
        record: ({ names, status, errors }, home = file) => {
          const message = errors.map((error) => describeFailure(runtime, error, run.detail(error))).join('\n');
          // What a process does after its end counts for nothing.
          if (!runtime.hasEnded)
            this.tests.push({ file: shortPath(home), name: names.join(' > '), status, ...(message && { message }) });
        },
        fail: (error) => run.record({ names: [WHOLE_FILE], status: 'failed', errors: [error] }),
        finish: () => {
          finished ||= !runtime.hasEnded;
        },
      };
      return main(run);
    });
    return { exitCode, finished };
  }

  cutShort(file: string, exitCode: number): void {
    this.complete = false;
    const message = `The process ended with code ${exitCode} before its tests were done. Code under test must not call process.exit.`;
    this.tests.push({ file: shortPath(file), name: WHOLE_FILE, status: 'failed', message });
  }

  /** Prints and reports. Gives the exit code. */
  conclude(): number {
    const { tests, complete, filtered } = this;
    this.#host.stdout(`${[...this.#listing(), ...this.notes, this.#totals()].join('\n')}\n`);
    const counts = new Map<string, number>();
    for (const [path, times] of this.#read) counts.set(path, (counts.get(path) ?? 0) + times);
    const loaded = ownFiles([...counts].flatMap(([path, times]) => (times > 0 ? path : [])));
    this.#host.report({ runner: this.#runner, kind: 'tests', complete, filtered, tests, loaded });
    return this.hasFailures || !complete ? 1 : 0;
  }

  *#listing(): Generator<string> {
    if (this.verbose)
      for (const { file, name, status } of this.tests)
        if (status !== 'failed') yield `${status === 'passed' ? 'PASS' : 'SKIP'} ${file} > ${name}`;
    const failures = this.tests.filter(({ status }) => status === 'failed');
    const shown = new Set<string>();
    for (const { file, name, message = '' } of failures.slice(0, FAILURES_NAMED)) {
      // Tests that fail at the same line for the same reason differ only in their callers.
      const gist = message.replace(/(\nat [^\n]*)+$/, '');
      const isNew = !shown.has(gist);
      const hasRoom = shown.size < FAILURES_IN_FULL;
      yield `FAIL ${file} > ${name}${isNew ? '' : ' (an error shown above)'}`;
      if (!isNew || !hasRoom) continue;
      shown.add(gist);
      yield `${message.replace(/^/gm, '  ')}\n`;
    }
    if (failures.length > FAILURES_NAMED) yield `… and ${failures.length - FAILURES_NAMED} more failures.`;
  }

  #totals(): string {
    const counts = (['failed', 'passed', 'skipped'] as const).flatMap((wanted) => {
      const { length } = this.tests.filter(({ status }) => status === wanted);
      return length > 0 ? `${length} ${wanted}` : [];
    });
    const { size } = new Set(this.tests.map(({ file }) => file));
    const ranNone = this.tests.every(({ status }) => status === 'skipped');
    if (size === 0) return 'No tests ran.';
    return `Tests: ${counts.join(', ')} (${size} ${size === 1 ? 'file' : 'files'})${ranNone ? '. No tests ran.' : ''}`;
  }
}

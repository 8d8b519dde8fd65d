import type { Report } from '../agent/log/records.ts';
import type { Bytes, Entry, Stat as LayerStat } from '../agent/ports/files.ts';

export type Stat = Omit<LayerStat, 'path'>;

/** Programs of one family share their warm workers. */
export type Family = 'js' | 'python';

/** The commands that the shell hands to a runtime. */
export const PROGRAMS: Record<string, Family> = {
  node: 'js',
  tsx: 'js',
  'ts-node': 'js',
  jest: 'js',
  mocha: 'js',
  vitest: 'js',
  tsc: 'js',
  python3: 'python',
  python: 'python',
  pytest: 'python',
};

/**
 * The layer, as a runtime sees it: synchronous, with absolute paths. Failures are errors with Node's `code`
 * (`ENOENT`, `EACCES`, `EISDIR`, `ENOTDIR`).
 *
 * The sandbox cannot wait for the folder. When a call needs what has not been brought in yet, the run is void: the
 * call throws, whatever the program does next is dropped, and it starts again once the missing part is there.
 * `load` is the way to avoid that.
 */
export interface SyncFiles {
  /** `kind` needs only the directory's listing. Reading `size` or `modified` may void the run. */
  stat(path: string): Stat | undefined;
  list(directory: string): Entry[];
  /** The same array for as long as the file is unchanged, so work on it can be cached in a `WeakMap`. */
  read(path: string): Bytes;
  /** Takes over `bytes`, which must not change afterwards. */
  write(path: string, bytes: Bytes): void;
  makeDirectory(path: string): void;
  remove(path: string): void;
  /** Brings in files, and directories with their listings, ahead of need. Missing and unreadable ones are skipped. */
  load(paths: string[]): Promise<void>;
}

/** One run of a program such as `node`, `jest` or `python3`. */
export interface Process {
  /** With the program's name first. */
  argv: string[];
  env: Record<string, string>;
  cwd: string;
  stdin: Bytes;
  files: SyncFiles;
  stdout(data: string | Bytes): void;
  stderr(data: string | Bytes): void;
  report(report: Report): void;
  /** Runs a shell command on the same files, for `child_process` and its like. It may void the run, as a read may. */
  shell(command: string, options: { cwd: string; env: Record<string, string>; stdin: Bytes }): ShellOutput;
  /** Runs a part of the program that, when it is void, can start again by itself. What came before it stands. */
  part<Result>(work: () => Promise<Result>): Promise<Result>;
  /** A heavy file that the app serves, by its path under `dist/`. */
  asset(path: string): Promise<Bytes>;
  /** Says that the realm is spoiled beyond repair, so that its worker is replaced. */
  retire(): void;
}

export interface ShellOutput {
  stdout: Bytes;
  stderr: Bytes;
  exitCode: number;
}

/** Resolves with the exit code when the program has nothing left to do. */
export type Program = (process: Process) => Promise<number>;

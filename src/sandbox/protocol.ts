// What the agent's worker (the host) and the sandbox's workers may ask of each other. Paths are canonical.
import type { Dispatch, Report } from '../agent/log/records.ts';
import type { Bytes, Entry } from '../agent/ports/files.ts';
import type { Edit } from './edits.ts';
import type { ShellOutput, Stat } from './program.ts';
import type { FindQuery } from './searching/find.ts';
import type { Unsearched } from './searching/grep.ts';
import type { GrepOutput, GrepQuery } from './searching/grep-output.ts';
import type { Dots } from './searching/ls.ts';
import type { NameFilter } from './searching/name-filter.ts';
import type { Top } from './searching/walk.ts';

export interface Surroundings {
  cwd: string;
  env: Record<string, string>;
  stdin: Bytes;
}

export interface ShellJob extends Surroundings {
  command: string;
  python: boolean;
  /** Whether a package script led here. */
  nested: boolean;
}

export interface ProgramJob extends Surroundings {
  argv: string[];
}

/** What a shell has dispatched since it last told. */
export interface Dispatched {
  commands: Dispatch[];
  redirects: string[];
}

/** The files of one command. Failures carry Node's `code`. */
export interface Files {
  stat(path: string): Promise<Stat | undefined>;
  list(directory: string): Promise<Entry[]>;
  read(path: string): Promise<Bytes>;
  /** A read that nobody asked for by name: it passes over a guarded file. */
  search(path: string): Promise<Bytes | undefined>;
  isGuarded(path: string): Promise<boolean>;
  write(path: string, bytes: Bytes): Promise<void>;
  append(path: string, bytes: Bytes): Promise<void>;
  makeDirectory(path: string): Promise<void>;
  remove(path: string): Promise<void>;
}

export interface ShellWorker {
  ready(): void;
  run(job: ShellJob): Promise<ShellOutput & Dispatched>;
}

/** The recursive commands, on the folder's index. Each gives nothing unless it starts at a directory under a root. */
export interface Walks {
  grep(top: Top, query: GrepQuery, names: NameFilter): Promise<(GrepOutput | Unsearched)[] | undefined>;
  find(top: Top, label: string, query: FindQuery): Promise<string | undefined>;
  ls(top: Top, label: string, dots: Dots): Promise<string | undefined>;
}

export interface ShellHost extends Files, Walks {
  program(job: ProgramJob, nested: boolean, dispatched: Dispatched): Promise<ShellOutput>;
  /** Ends the programs that this shell waits for, as `timeout` does. */
  stopPrograms(): void;
  asset(path: string): Promise<Bytes>;
}

/** What stands at a path. A file comes without `bytes` when the worker has them under this stamp, or was not to get them. */
export type Finding = { path: string } & (
  | { kind: 'directory'; entries: Entry[] }
  | { kind: 'file'; size: number; modified: number; stamp: string; bytes?: Bytes; refusal?: Refusal; once?: boolean }
);

interface Refusal {
  code: string;
  message: string;
}

/** What a void attempt lacked: what stands at the path, or the bytes too. */
export interface Miss {
  path: string;
  bytes: boolean;
}

export interface ProgramOutcome extends ShellOutput {
  edits: Edit[];
  reports: Report[];
  /** The paths outside packages that it looked at: the best guess at what the same command needs next time. */
  touched: string[];
  retire: boolean;
}

export interface ProgramWorker {
  ready(): void;
  run(job: ProgramJob, start: { findings: Finding[]; keepPackages: boolean }): Promise<ProgramOutcome>;
}

export interface ProgramHost {
  load(paths: string[]): Promise<Finding[]>;
  miss(miss: Miss): Promise<Finding[]>;
  /** Runs on the files as `edits` leave them. Its own edits come back, for the program to make its own. */
  shell(command: string, surroundings: Surroundings, edits: Edit[]): Promise<ShellOutput & { edits: Edit[] }>;
  /** The output so far, in case the program never ends. `null` starts it afresh. */
  printed(bytes: Bytes | null): void;
  asset(path: string): Promise<Bytes>;
}

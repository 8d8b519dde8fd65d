import type { Dispatch, Report } from '../log/records.ts';
import type { Layer } from './files.ts';

export interface ShellRequest {
  command: string;
  /** Receives the command's writes, unless it times out or is stopped. */
  layer: Layer;
  timeoutMs: number;
  signal: AbortSignal;
  stdin?: string;
  env?: Record<string, string>;
  /** False switches `python3` off. */
  python: boolean;
  /** How output that is not UTF-8 is read. */
  legacyEncoding?: string;
  /** A hook's programs never share a worker with the model's code. */
  hook?: boolean;
}

export interface ShellResult {
  stdout: string;
  stderr: string;
  exitCode: number;
  /** Then there is no output that `commands` does not account for, and the layer is untouched. */
  timedOut: boolean;
  /** Each distinct command that was dispatched, by any road. The rules judge these before anything is released. */
  commands: Dispatch[];
  /** Short paths that a `>` or `>>` wrote. */
  redirects: string[];
  reports: Report[];
}

/** Runs code that can reach nothing but the layer that it is given. Rejects at once when `signal` aborts. */
export interface Sandbox {
  run(request: ShellRequest): Promise<ShellResult>;
}

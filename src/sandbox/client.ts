import type { Sandbox } from '../agent/ports/sandbox.ts';
import { CommandRun } from './command-run.ts';
import { Pool, type SandboxOptions } from './pool.ts';

export interface WarmableSandbox extends Sandbox {
  /** Starts the frame and its first workers ahead of the first command. Never rejects. */
  warm(): Promise<void>;
}

export function createSandbox(options: SandboxOptions): WarmableSandbox {
  const pool = new Pool(options);
  return {
    run: (request) => new CommandRun(pool, request).result(),
    warm: () => pool.warm(),
  };
}

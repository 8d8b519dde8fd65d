import type { HookEvent } from '../../agent/hooks/events.ts';
import type { HookRun } from '../../agent/hooks/execute.ts';
import type { Input, Ruling } from '../../agent/log/records.ts';
import type { Hook } from '../../agent/settings/schema.ts';
import type { Services } from '../services.ts';

export interface Attempt {
  kind: 'Bash' | 'Edit' | 'Read' | 'WebFetch' | 'mcp';
  /** A command, a path, an address, or an MCP tool's whole name. */
  target: string;
}

export type HookTrial = HookRun & { ms: number };

/** Both use the engines of a real run, on a log that is never stored and a layer that is never applied. */
export interface TrialApi {
  /** Without a workspace, it runs in an empty folder. */
  tryHook(event: HookEvent, hook: Hook, payload: Input, workspace?: string): Promise<HookTrial>;
  /** What the rules and the default mode say. No `ruling` means that there is nothing to decide. Runs no hook. */
  explainPermission(attempt: Attempt, workspace?: string): Promise<{ ruling?: Ruling; changed: string[] }>;
}

export function trialApi(services: Services): TrialApi {
  const load = async () => (await import('../trials.ts')).trials(services);
  return {
    tryHook: async (...given) => (await load()).tryHook(...given),
    explainPermission: async (...given) => (await load()).explainPermission(...given),
  };
}

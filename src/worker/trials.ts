import { Agent } from '../agent/agent.ts';
import { isEnabled } from '../agent/context/preamble.ts';
import { executeHook } from '../agent/hooks/execute.ts';
import { Journal } from '../agent/log/journal.ts';
import type { Input } from '../agent/log/records.ts';
import { emptyState, MAIN } from '../agent/log/state.ts';
import { isScratch, shortPath } from '../agent/paths.ts';
import { judge } from '../agent/permissions/judge.ts';
import { runOnLayer } from '../agent/pipeline/stage.ts';
import { Hook } from '../agent/settings/schema.ts';
import { type OpenFolder, openFolder } from '../workspace/folder.ts';
import type { Attempt, TrialApi } from './api/trials.ts';
import type { Services } from './services.ts';
import { openEnvironment } from './sessions/environment.ts';

const TRIAL_MS = 120_000;

const NO_WORKSPACE = 'none';

const emptyFolder = async () =>
  openFolder(await (await navigator.storage.getDirectory()).getDirectoryHandle('empty', { create: true }));

/** The services as they would be for a folder with nothing in it. */
const around = ({ settings, folders, ...rest }: Services, folder: OpenFolder): Services => ({
  ...rest,
  folders: { ...folders, open: async () => folder },
  settings: { ...settings, resolve: () => settings.resolve(), refresh: () => settings.refresh() },
  mcp: { ...rest.mcp, tools: (_, ...others) => rest.mcp.tools(undefined, ...others) },
});

async function inTrial<Result>(services: Services, workspace = NO_WORKSPACE, work: (agent: Agent) => Promise<Result>) {
  const empty = workspace === NO_WORKSPACE ? await emptyFolder() : undefined;
  const blobs = new Map<string, Uint8Array<ArrayBuffer>>();
  const journal = new Journal('trial', emptyState(), {
    async commit(commit) {
      for (const [hash, bytes] of commit.blobs) blobs.set(hash, bytes);
    },
    blob: async (hash) => blobs.get(hash) ?? Promise.reject(new Error(`Nothing is stored under ${hash}.`)),
  });
  try {
    const env = await openEnvironment(empty ? around(services, empty) : services, journal.id, workspace);
    return await work(await Agent.start(journal, env, AbortSignal.timeout(TRIAL_MS), MAIN));
  } finally {
    empty?.close();
  }
}

const switchedOff = (reason: string) => ({
  ruling: { behavior: 'deny', layer: 'built-in', reason } as const,
  changed: [],
});

async function explain(agent: Agent, { kind, target: typed }: Attempt): ReturnType<TrialApi['explainPermission']> {
  const name = kind === 'mcp' ? typed : kind;
  const tool = agent.tools.find((tool) => tool.name === name);
  if (!tool)
    return switchedOff(kind === 'WebFetch' ? 'WebFetch is not offered in internal mode.' : `No server offers ${name}.`);
  if (!isEnabled(agent, tool)) return switchedOff(`${name} is among the disabled tools.`);

  const input: Input = {
    Bash: { command: typed },
    WebFetch: { url: typed },
    mcp: {},
    Edit: { file_path: typed },
    Read: { file_path: typed },
  }[kind];
  const call = { id: 'trial', tool, input, target: tool.target(input) };
  // Only running a command shows what it dispatches and changes.
  const staged =
    kind === 'Bash'
      ? await runOnLayer(agent, { ...call, state: { thread: MAIN, call: { id: call.id, name, input } } })
      : undefined;
  const changed = kind === 'Edit' ? [shortPath(typed)] : (staged?.changes.map(({ path }) => path) ?? []);
  const reads = kind === 'Read' ? [shortPath(typed)] : staged?.reads;
  const ruling = judge({ ...staged, ...call, changed, reads }, agent);
  return { ruling, changed: changed.filter((path) => !isScratch(path)) };
}

export const trials = (services: Services): TrialApi => ({
  tryHook: (event, hook, payload, workspace) =>
    inTrial(services, workspace, async (agent) => {
      const started = performance.now();
      const run = await executeHook(agent, event, Hook.parse(hook), payload);
      return { ...run, ms: Math.round(performance.now() - started) };
    }),
  explainPermission: (attempt, workspace) => inTrial(services, workspace, (agent) => explain(agent, attempt)),
});

import type { Agent } from '../agent.ts';
import { cutMiddle } from '../context/cut.ts';
import { messageOf } from '../failure.ts';
import { LIMITS } from '../limits.ts';
import type { Event, EventOf } from '../log/events.ts';
import type { Change, Content, Report } from '../log/records.ts';
import { isScratch } from '../paths.ts';
import { judge } from '../permissions/judge.ts';
import { commandLine } from '../permissions/patterns.ts';
import { toolContext } from '../pipeline/stage.ts';
import type { ToolResult } from '../ports/tool.ts';
import { isMcpCheck, mcpCheck } from '../settings/checks.ts';
import { stampOf } from './stamp.ts';

const OUTPUT_KEPT = 6000;
const LEAST_BEFORE_MS = 20_000;

/** One run of a check, by the model or by a gate. */
export interface Evidence {
  /** The event that holds it. */
  seq: number;
  reports: Report[];
  output: string;
}

type Subject = EventOf<'check-ran'>['on'];

const changesFolder = (event: Event): boolean =>
  event.type === 'changes-accepted' && event.changes.some(({ path }) => !isScratch(path));

/** The run's events since its last change, or before its first. */
function eventsAround({ run }: Agent, side: 'before' | 'after'): Event[] {
  const { events } = run;
  if (side === 'after') return events.slice(events.findLastIndex(changesFolder) + 1);
  const first = events.findIndex(changesFolder);
  return first < 0 ? events : events.slice(0, first);
}

/**
 * What a check finds on the final files, on those before the run, or on the new code under the original tests.
 * The log is asked first. `attempt` 1 is a second, separate run, which tells a flaky test from a broken one.
 */
export async function evidenceFor(
  agent: Agent,
  check: string,
  on: Subject,
  overlay = new Map<string, Content>(),
  attempt = 0,
): Promise<Evidence> {
  const events =
    on === 'before'
      ? [
          ...eventsAround(agent, 'before').filter(({ type }) => type === 'call-finished'),
          ...agent.run.events.filter(({ type }) => type === 'check-ran'),
        ]
      : eventsAround(agent, 'after');
  const known: Evidence[] = [];
  for (const event of events) {
    const record = recordIn(agent, event, check, on);
    if (record && (on !== 'final' || record.stamp === (await stampOf(agent.openLayer(), record.reports))))
      known.push({ ...record, seq: event.seq });
  }
  // Of the model's own runs the worst stands, so that running a flaky test until it passes proves nothing.
  const failing = known.findIndex(({ reports }) =>
    reports.some(({ tests }) => tests.some(({ status }) => status === 'failed')),
  );
  const logged = known[Math.max(failing, 0) + attempt];
  // An outside tool sees only the files as they are now.
  if (!logged && on !== 'final' && mcpCheck(check)) return { seq: 0, reports: [], output: '' };
  return logged ?? runCheck(agent, check, on, overlay);
}

function recordIn(
  { state }: Agent,
  event: Event,
  check: string,
  on: Subject,
): (Omit<Evidence, 'seq'> & { stamp?: string }) | undefined {
  if (event.type === 'check-ran') return event.name === check && event.on === on ? event : undefined;
  if (event.type !== 'call-finished' || on === 'original-tests' || !event.result.reports?.length) return undefined;
  // Only the very command counts: a longer one could swap files or set variables around the run.
  const { name, input } = state.calls.get(event.call)?.call ?? {};
  const same =
    name === 'Bash'
      ? String(input?.command)
          .replace(/ 2>&1$/, '')
          .trim() === check
      : isMcpCheck(check, { name, input });
  const { reports, text, stamp } = event.result;
  return same && !state.changeSets.has(event.call) ? { reports, output: text, stamp } : undefined;
}

/** On a layer whose writes are thrown away. */
async function runCheck(agent: Agent, check: string, on: Subject, overlay: Map<string, Content>): Promise<Evidence> {
  agent.env.onProgress(undefined, 'checking');
  const started = performance.now();
  const { text, reports = [] } = await callFor(agent, check, on, overlay).catch((error): ToolResult => {
    if (agent.signal.aborted) throw error;
    return { text: messageOf(error) };
  });
  const output = cutMiddle(agent.journal.hide(text), OUTPUT_KEPT);
  const stamp = on === 'final' ? await stampOf(agent.openLayer(), reports) : undefined;
  agent.append({
    type: 'check-ran',
    name: check,
    on,
    reports,
    output,
    stamp,
    ms: Math.round(performance.now() - started),
  });
  return { seq: agent.state.log.length, reports, output };
}

/** A suite that has been seen to take long gets the time. The old files get less: an endless loop may be what was mended. */
function timeFor({ run }: Agent, on: Subject): number {
  const times = run.events.map((event) => {
    const reports = event.type === 'check-ran' ? event.reports : event.type === 'call-finished' && event.result.reports;
    return reports && reports.length > 0 && 'ms' in event ? event.ms : 0;
  });
  const longest = times.reduce((most, ms) => Math.max(most, ms), 0);
  return Math.max(on === 'before' && longest ? LEAST_BEFORE_MS : LIMITS.commandDefaultMs, 3 * longest);
}

async function callFor(agent: Agent, check: string, on: Subject, overlay: Map<string, Content>): Promise<ToolResult> {
  const { name, input } = mcpCheck(check) ?? { name: 'Bash', input: { command: check, timeout: timeFor(agent, on) } };
  const tool = agent.tools.find((known) => known.name === name);
  if (!tool) return { text: `${name} is not available: its server may be down.` };
  // The user named or wrote the check, so the mode does not ask. A rule against it still holds, as does plan mode.
  const refusal = (commands?: string[]) => {
    const mode = agent.mode === 'plan' ? 'plan' : 'bypassPermissions';
    const ruling = judge({ tool, target: tool.target(input), input, commands }, { rules: agent.rules, mode });
    return ruling && ruling.behavior !== 'allow' ? { text: `The check was not run. ${ruling.reason}` } : undefined;
  };
  const early = refusal();
  if (early) return early;
  if (tool.kind === 'outside') await agent.journal.commit();
  const result = await agent.unlessStopped(tool.run(input, toolContext(agent, agent.openLayer({ overlay }))));
  return refusal(result.commands?.map(({ argv }) => commandLine(argv))) ?? result;
}

/** The overlay that puts files back as they were before these changes. */
export const undone = (changes: Change[]): Map<string, Content> =>
  new Map(changes.map(({ path, before }) => [path, before]));

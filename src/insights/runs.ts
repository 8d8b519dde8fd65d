import type { Event } from '../agent/log/events.ts';
import type { Receipt, Verdict } from '../agent/log/records.ts';
import type { Summary } from '../agent/log/summary.ts';

/** What one ended run adds to the figures. */
export interface RunRecord {
  id: string;
  session: string;
  /** The `run-ended` event. */
  seq: number;
  folder: string;
  prompt: string;
  model: string;
  at: number;
  verdict: Verdict;
  looped: boolean;
  resumed: boolean;
  falseClaim: boolean;
  checks: number;
  checksPassed: number;
  /** Counts by kind. */
  repairs: Record<string, number>;
  requests: number;
  inputTokens: number;
  outputTokens: number;
  /** Spent on the model, tools and checks: not on waiting for the user, nor while the tab was closed. */
  workMs: number;
}

const PROMPT_LENGTH = 120;

const judged = (verdict: Verdict, { checks, findings }: Receipt) => ({
  verdict,
  falseClaim: findings.some(({ kind }) => kind === 'false-claim'),
  checks: checks.length,
  checksPassed: checks.filter(({ after }) => after.passed > 0 && after.failed === 0).length,
});

/** The ended runs of a whole log. One that was rewound still took place, so it counts. */
export function runsOf({ id: session, folder }: Pick<Summary, 'id' | 'folder'>, log: Event[]): RunRecord[] {
  const runs: RunRecord[] = [];
  let start = 0;
  for (const [index, event] of log.entries()) {
    if (event.type === 'run-started') start = index;
    const started = log[start];
    if (started?.type !== 'run-started') continue;
    const last = runs.at(-1);
    if (event.type === 'test-changes-accepted' && last) Object.assign(last, judged(event.verdict, event.receipt));
    if (event.type !== 'run-ended') continue;
    const tallies = tally(log.slice(start, index));
    runs.push({
      id: started.runId,
      session,
      seq: event.seq,
      folder,
      at: started.at,
      ...tallies,
      ...judged(event.verdict, event.receipt),
      model: tallies.model || started.model,
      looped: tallies.looped || event.verdict === 'stuck',
    });
  }
  return runs;
}

function tally(events: Event[]) {
  const repairs: Record<string, number> = {};
  const sums = {
    prompt: '',
    model: '',
    looped: false,
    resumed: false,
    repairs,
    requests: 0,
    inputTokens: 0,
    outputTokens: 0,
    workMs: 0,
  };
  for (const event of events) {
    // A subagent's time is within its `Agent` call's, and a call's hooks are within the call's.
    if ('ms' in event && !event.thread && !(event.type === 'hook-ran' && event.call)) sums.workMs += event.ms;
    if (event.type === 'user-said') sums.prompt ||= event.text.slice(0, PROMPT_LENGTH).toWellFormed();
    else if (event.type === 'run-resumed') sums.resumed = true;
    else if (event.type === 'decision-made') {
      if (event.action === 'repair') repairs[event.kind] = (repairs[event.kind] ?? 0) + 1;
      if (event.action === 'warning' && event.kind === 'loop') sums.looped = true;
    } else if (event.type === 'model-replied') {
      if (!event.thread) sums.model = event.model;
      sums.requests++;
      sums.inputTokens += event.usage?.input ?? 0;
      sums.outputTokens += event.usage?.output ?? 0;
    }
  }
  return sums;
}

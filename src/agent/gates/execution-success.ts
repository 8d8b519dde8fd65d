import type { Agent } from '../agent.ts';
import type { CallState } from '../log/state.ts';
import { isScratch, nameOf, shortPath } from '../paths.ts';
import { type Finding, finding } from './finding.ts';
import { appliedSets } from './receipt.ts';

/** ExecutionSuccessGate: no denial, failed change or step is left open. */
export async function judgeExecution(agent: Agent, openSteps: string[]): Promise<Finding[]> {
  const { state, run } = agent;
  const calls = run.events.flatMap((event) => (event.type === 'call-finished' && state.calls.get(event.call)) || []);
  const applied = appliedSets(state);
  const made = new Set(applied.map(({ id }) => JSON.stringify(state.calls.get(id)?.call.input)));
  const changedAfter = (seq: number) =>
    applied.filter((set) => set.seq > seq).flatMap(({ changes }) => changes.map(({ path }) => path.normalize()));
  const planApproved = run.events.findLast((event) => event.type === 'plan-decided' && event.approved)?.seq ?? 0;

  const findings: Finding[] = [];
  for (const call of calls) {
    const { seq, result } = call.finished as NonNullable<CallState['finished']>;
    if (!result.failure) continue;
    const { decided } = call;
    const paths = pathsOf(call);
    const later = paths.length ? changedAfter(seq) : [];
    if (decided?.ruling.behavior === 'deny') {
      // What plan mode held back, the plan has since decided on.
      if (decided.ruling.layer === 'mode' && seq < planApproved) continue;
      const outside = agent.tools.find(({ name }) => name === call.call.name)?.kind === 'outside';
      const madeLater = calls.some(
        (other) => other.call.name === call.call.name && other.sent && (other.finished?.seq ?? 0) > seq,
      );
      const undone = outside ? (madeLater ? [] : [call.call.name]) : paths.filter((path) => !later.includes(path));
      findings.push(...finding('denied', 'Denied, and never done', undone, { seq: decided.seq }));
      continue;
    }
    const isFailedChange =
      call.call.name !== 'Bash' || call.call.patch || state.changeSets.get(call.call.id)?.settled?.problem;
    const open =
      isFailedChange && !made.has(JSON.stringify(call.call.input)) ? await stillOpen(agent, call, paths, later) : [];
    findings.push(
      ...finding('failed-change', 'A change failed, and was not made again', open, {
        seq,
        advice: result.text.slice(0, 300).toWellFormed(),
      }),
    );
  }
  const advice = 'Do them. Mark those that are done with TodoWrite, and say why if one cannot be done.';
  const stepsSeq = run.events.findLast(({ type }) => type === 'steps-set')?.seq;
  const distinct = [...new Map(findings.map((each) => [each.message, each])).values()];
  return [...distinct, ...finding('open-steps', 'Steps are still open', openSteps, { seq: stepsSeq, advice })];
}

/** The files of the folder that a call changed on its layer, or meant to. */
function pathsOf({ call, decided, staged }: CallState): string[] {
  const named =
    ['Write', 'Edit'].includes(call.name) && typeof call.input.file_path === 'string'
      ? [shortPath(call.input.file_path)]
      : [];
  const paths = decided?.paths ?? staged?.changes.map(({ path }) => path) ?? named;
  return paths.filter((path) => !isScratch(path)).map((path) => path.normalize());
}

/** A failed change is made good by a later one to that file, or to the file that a mistyped name stood for. */
async function stillOpen(agent: Agent, { call }: CallState, paths: string[], later: string[]): Promise<string[]> {
  const open: string[] = [];
  for (const path of paths.filter((path) => !later.some((other) => nameOf(other) === nameOf(path)))) {
    const text = await agent.readText(path);
    const wanted = call.input.new_string ?? call.input.content;
    const isThere = typeof wanted === 'string' && wanted.trim() !== '' && text?.includes(wanted);
    if (!isThere && !(text === undefined && later.length)) open.push(path);
  }
  return open;
}

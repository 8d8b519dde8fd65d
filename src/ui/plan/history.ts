import type { Event } from '../../agent/log/events.ts';
import type { Call, Step } from '../../agent/log/records.ts';
import { isScratch } from '../../agent/paths.ts';

export interface PlanVersion {
  text: string;
  state: 'proposed' | 'approved' | 'sent-back' | 'edited';
  comment?: string;
}

export interface StepCall {
  call: Call;
  /** Its result's. */
  seq: number;
  /** The files that it changed. */
  paths: string[];
}

/** Every version of the plan, oldest first. An edit by the user is a version of its own. */
export function planVersions(events: readonly Event[]): PlanVersion[] {
  const versions: PlanVersion[] = [];
  for (const event of events) {
    if (event.type === 'plan-proposed') versions.push({ text: event.plan, state: 'proposed' });
    const last = versions.at(-1);
    if (event.type !== 'plan-decided' || !last) continue;
    const { approved, comment, plan } = event;
    if (plan !== undefined && plan !== last.text) versions.push({ text: plan, state: 'edited', comment });
    else Object.assign(last, { state: approved ? 'approved' : 'sent-back', comment });
  }
  return versions;
}

/** The calls that finished while each step was in progress, by the step's words. */
export function callsByStep(events: readonly Event[]): Map<string, StepCall[]> {
  const byStep = new Map<string, StepCall[]>();
  const calls = new Map<string, Call>();
  const changed = new Map<string, string[]>();
  let current: Step | undefined;
  for (const event of events) {
    if (event.type === 'model-replied') for (const call of event.calls) calls.set(call.id, call);
    if (event.type === 'changes-accepted')
      changed.set(
        event.id,
        event.changes.flatMap(({ path }) => (isScratch(path) ? [] : path)),
      );
    if (event.type === 'changes-settled' && event.problem) changed.delete(event.id);
    if (event.type === 'steps-set' && !event.thread) {
      current = event.steps.find((step) => step.status === 'in_progress');
      // A later list may use an earlier one's words again.
      for (const content of byStep.keys())
        if (event.steps.every((step) => step.content !== content)) byStep.delete(content);
    }
    const call = event.type === 'call-finished' && calls.get(event.call);
    if (!call || !current || call.name === 'TodoWrite' || call.name === 'ExitPlanMode') continue;
    const made = byStep.get(current.content) ?? [];
    made.push({ call, seq: event.seq, paths: changed.get(call.id) ?? [] });
    byStep.set(current.content, made);
  }
  return byStep;
}

import type { Agent } from '../agent.ts';
import type { CallResult } from '../log/records.ts';
import { stepsOfPlan } from '../plan.ts';
import type { ToolEffect } from '../ports/tool.ts';
import { callSkill } from '../skills/use.ts';
import { runSubagent, type Work } from '../subagents.ts';
import { keepWhole } from './stage.ts';
import type { ValidCall } from './validate.ts';

/** Does what a tool has asked of the loop, once. */
export async function performEffect(
  agent: Agent,
  call: ValidCall,
  effect: ToolEffect,
  result: CallResult,
  work: Work,
): Promise<CallResult | 'waiting'> {
  const { id, state } = call;
  switch (effect.type) {
    case 'steps':
      if (!state.effected) agent.append({ type: 'steps-set', call: id, steps: effect.steps });
      return result;
    case 'skill': {
      const outcome = await callSkill(agent, id, effect);
      return 'text' in outcome ? outcome : performEffect(agent, call, { type: 'subagent', ...outcome }, result, work);
    }
    case 'question':
      if (!state.question) agent.append({ type: 'question-asked', call: id, questions: effect.questions });
      if (!state.answer) return 'waiting';
      return {
        text: state.answer.text
          ? `The user answered: ${state.answer.text}`
          : 'The user chose not to answer. Use your own judgement.',
      };
    case 'plan':
      return settlePlan(agent, call, effect.plan);
    case 'subagent': {
      const report = await runSubagent(agent, id, effect, work);
      return report === 'waiting' ? report : keepWhole(agent, report);
    }
  }
}

function settlePlan(agent: Agent, { id, state }: ValidCall, proposed: string): CallResult | 'waiting' {
  if (!state.plan) agent.append({ type: 'plan-proposed', call: id, plan: proposed });
  if (!state.planDecision) return 'waiting';
  const { approved, comment, plan } = state.planDecision;
  const said = [plan && plan !== proposed && `The user edited it to:\n${plan}`, comment && `The user says: ${comment}`];
  if (!approved)
    return {
      text: ['The plan was sent back. Revise it, and call ExitPlanMode again.', ...said].filter(Boolean).join('\n'),
    };
  if (agent.mode === 'plan') agent.append({ type: 'mode-changed', mode: 'default' });
  if (!state.effected) agent.append({ type: 'steps-set', call: id, steps: stepsOfPlan(plan ?? proposed) });
  const next = 'The plan is approved, and its steps are your open steps. Carry them out, and mark each with TodoWrite.';
  return { text: [next, ...said].filter(Boolean).join('\n') };
}

import { z } from 'zod';
import { messageOf } from '../failure.ts';
import { LIMITS } from '../limits.ts';
import type { HookEffects } from '../log/events.ts';
import { Behavior, Input, PermissionMode } from '../log/records.ts';
import { parseShallow } from '../nesting.ts';
import { describeIssues } from '../settings/parse.ts';
import { type HookEvent, powersOf } from './events.ts';

/** What any type of hook comes to. */
export interface HookOutput {
  exitCode: number;
  stdout: string;
  stderr: string;
}

const PermissionUpdate = z.object({
  type: z.string(),
  behavior: Behavior.optional(),
  rules: z.array(z.object({ toolName: z.string(), ruleContent: z.string().nullish() })).optional(),
  mode: z.string().optional(),
});

const carried = {
  updatedInput: Input.nullish(),
  updatedPermissions: z.union([z.array(PermissionUpdate), z.record(z.string(), Behavior)]).nullish(),
};

const Fields = z.object({
  ...carried,
  additionalContext: z.string().nullish(),
  updatedToolOutput: z.unknown().optional(),
  permissionDecision: z.enum(['allow', 'deny', 'ask', 'defer']).nullish(),
  permissionDecisionReason: z.string().nullish(),
  decision: z
    .union([
      z.enum(['approve', 'allow', 'block', 'deny']),
      z.object({
        behavior: z.enum(['allow', 'deny']),
        message: z.string().optional(),
        interrupt: z.boolean().optional(),
        ...carried,
      }),
    ])
    .nullish(),
  reason: z.string().nullish(),
});

const Json = Fields.extend({
  hookSpecificOutput: Fields.nullish(),
  continue: z.boolean().nullish(),
  stopReason: z.string().nullish(),
  systemMessage: z.string().nullish(),
});

export interface Reading {
  outcome: 'ok' | 'blocked' | 'failed';
  effects: HookEffects;
  /** What was wrong with the output, if something was. */
  problem?: string;
}

/** Exit 2 or an explicit deny blocks. A crash or broken JSON blocks nothing and grants nothing. */
export function readHookOutput(event: HookEvent, { exitCode, stdout, stderr }: HookOutput): Reading {
  const text = stdout.trim();
  let effects: HookEffects = {};
  let problem: string | undefined;
  if (text.startsWith('{')) {
    try {
      const { data, error } = Json.safeParse(parseShallow(text));
      if (data) effects = effectsOf(data);
      else problem = `Its JSON is not valid: ${describeIssues(error)}`;
    } catch (error) {
      problem = `Its output starts like JSON, and is not: ${messageOf(error)}`;
    }
  } else if (text && powersOf(event).textIsContext) effects.context = text;

  if (exitCode === 2) effects = { decision: 'deny', reason: stderr.trim() || effects.reason, stop: effects.stop };
  else if (exitCode !== 0) {
    problem = `It ended with exit code ${exitCode}.`;
    effects = effects.decision === 'deny' ? { decision: 'deny', reason: effects.reason } : {};
  }
  const blocked = effects.decision === 'deny';
  if (blocked) effects.reason ||= 'The hook gave no reason.';
  return { outcome: blocked ? 'blocked' : problem ? 'failed' : 'ok', effects: fitToEvent(event, effects), problem };
}

function effectsOf({ hookSpecificOutput, ...top }: z.infer<typeof Json>): HookEffects {
  const fields = { ...top, ...hookSpecificOutput };
  const nested = typeof fields.decision === 'object' ? fields.decision : undefined;
  const word = fields.permissionDecision ?? nested?.behavior ?? fields.decision;
  const decision = word === 'block' ? 'deny' : word === 'approve' ? 'allow' : Behavior.safeParse(word).data;
  const stop = top.continue === false || nested?.interrupt;
  const output = fields.updatedToolOutput ?? undefined;
  const { unsupported, ...permissions } = permissionsOf(nested?.updatedPermissions ?? fields.updatedPermissions);
  return {
    decision,
    reason:
      (stop && top.stopReason) || fields.permissionDecisionReason || nested?.message || fields.reason || undefined,
    stop: stop || undefined,
    input: nested?.updatedInput ?? fields.updatedInput ?? undefined,
    output: output === undefined || typeof output === 'string' ? output : JSON.stringify(output),
    context: fields.additionalContext || undefined,
    message: [top.systemMessage, ...unsupported].filter(Boolean).join('\n') || undefined,
    ...permissions,
  };
}

/** A hook can add rules for its run. It can take none away, and cannot switch permissions off. */
function permissionsOf(updates: z.infer<typeof carried.updatedPermissions>) {
  const rules: NonNullable<HookEffects['rules']> = [];
  const unsupported: string[] = [];
  let mode: PermissionMode | undefined;
  if (Array.isArray(updates))
    for (const update of updates) {
      const { type, behavior } = update;
      const wanted = PermissionMode.exclude(['bypassPermissions']).safeParse(update.mode).data;
      if (type === 'setMode' && wanted) mode = wanted;
      else if ((type === 'addRules' || type === 'replaceRules') && behavior)
        for (const { toolName, ruleContent } of update.rules ?? [])
          rules.push({ behavior, rule: ruleContent ? `${toolName}(${ruleContent})` : toolName });
      else unsupported.push(`updatedPermissions: ${[type, update.mode].join(' ').trim()} has no effect here.`);
    }
  else for (const [rule, behavior] of Object.entries(updates ?? {})) rules.push({ behavior, rule });
  return { rules: rules.length ? rules : undefined, mode, unsupported };
}

function fitToEvent(event: HookEvent, { decision, input, output, ...effects }: HookEffects): HookEffects {
  const cap = (text: string | undefined) => text?.slice(0, LIMITS.hookCharacters).toWellFormed();
  const { block, replacesInput, replacesOutput } = powersOf(event);
  const told = decision === 'deny' && block === 'tells' ? `A ${event} hook says: ${effects.reason}` : undefined;
  return {
    ...effects,
    decision: block === 'decides' ? decision : undefined,
    input: replacesInput ? input : undefined,
    output: replacesOutput ? cap(output) : undefined,
    context: cap([told, effects.context].filter(Boolean).join('\n')) || undefined,
    reason: cap(effects.reason),
    message: cap(effects.message),
  };
}

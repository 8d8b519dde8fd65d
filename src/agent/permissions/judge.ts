import type { Behavior, Input, PermissionMode, Ruling } from '../log/records.ts';
import { ancestorsOf, isScratch } from '../paths.ts';
import type { Tool } from '../ports/tool.ts';
import { pathPattern } from './patterns.ts';
import { readRules } from './reading.ts';
import type { Rule } from './rule.ts';
import { type RuleInForce, type RuleSet, rulingBy } from './rule-set.ts';

/** What a call did on the layer, or would do outside. */
export interface Deed {
  tool: Pick<Tool, 'name' | 'kind' | 'readOnly'>;
  target: string;
  input: Input;
  /** Short paths. */
  changed?: string[];
  /** Command lines, as the shell dispatched them. */
  commands?: string[];
  nestedCommands?: string[];
  redirects?: string[];
  /** Files under a read rule on which the call's result depends. */
  reads?: string[];
}

export interface Standing {
  rules: RuleSet;
  mode: PermissionMode;
  /** What a hook said of this very call. */
  hook?: { behavior: Behavior; reason?: string };
}

/** Whoever can change these can change the rules, or run code outside the sandbox. */
const PROTECTED = ['.ax', '.claude', '.mcp.json', '.git/hooks', '.git/config'].map((path) => pathPattern(path, true));

/** Commands that can change a file only through a redirect, or that only run another command, which is judged itself. */
const HARMLESS = new Set(
  'cd pwd ls cat echo printf head tail wc grep rg cut tr diff stat which true false test [ : set export sleep timeout time nice nohup stdbuf command builtin xargs'.split(
    ' ',
  ),
);

const isProtected = (path: string): boolean => PROTECTED.some((fits) => fits(path));

/** Deny outranks ask, which outranks allow, which outranks the mode. Undefined when there is nothing to decide. */
export function judge(deed: Deed, { rules, mode, hook }: Standing): Ruling | undefined {
  const changed = (deed.changed ?? []).filter((path) => !isScratch(path));
  const outside = deed.tool.kind === 'outside';
  const guarded = deed.reads?.length ? deed.reads.flatMap((path) => readRules(rules)(path) ?? []) : [];
  const restriction = (behavior: 'deny' | 'ask') =>
    findRestriction(rules[behavior], deed, changed) ?? guarded.find((ruling) => ruling.behavior === behavior);

  const denial = restriction('deny');
  if (denial) return denial;
  if (hook?.behavior === 'deny') return byHook('deny', hook.reason ?? 'A hook forbids it.');
  if (mode === 'plan' && (changed.length || (outside && !deed.tool.readOnly)))
    return byMode(
      'deny',
      'Plan mode is on: nothing can change until a plan is approved. Call ExitPlanMode with your plan.',
    );

  const shielded = changed.find(isProtected);
  const question =
    restriction('ask') ??
    (shielded
      ? ({ behavior: 'ask', layer: 'built-in', reason: `A change to ${shielded} always asks.` } as const)
      : undefined) ??
    (hook?.behavior === 'ask' ? byHook('ask', hook.reason ?? 'A hook asks about it.') : undefined);
  if (question)
    return mode === 'dontAsk'
      ? { ...question, behavior: 'deny', reason: `${question.reason} This mode never asks.` }
      : question;
  if (!changed.length && !outside) return undefined;

  const allowing = findAllowance(rules.allow, deed, changed);
  if (allowing) return rulingBy(allowing, 'it');
  if (hook?.behavior === 'allow') return byHook('allow', hook.reason ?? 'A hook allows it.');
  if (mode === 'bypassPermissions' || (mode === 'acceptEdits' && !outside))
    return byMode('allow', `The mode ${mode} allows it.`);
  if (mode === 'dontAsk') return byMode('deny', 'No rule allows it, and the mode dontAsk never asks.');
  return byMode('ask', `The mode ${mode} asks before ${outside ? 'an outside call' : 'a change to files'}.`);
}

const byMode = (behavior: Behavior, reason: string): Ruling => ({ behavior, layer: 'mode', reason });
const byHook = (behavior: Behavior, reason: string): Ruling => ({ behavior, layer: 'hook', reason });

/** One rule that fits any part of the deed is enough to restrict it. */
function findRestriction(rules: RuleInForce[], deed: Deed, changed: string[]): Ruling | undefined {
  const { tool, target, input, commands = [], nestedCommands = [] } = deed;
  const lines = tool.name === 'Bash' ? [target.normalize(), ...commands, ...nestedCommands] : [];
  for (const rule of rules) {
    const path = rule.governs === 'changes' ? changed.find(rule.fits) : undefined;
    if (path !== undefined) return rulingBy(rule, `changing ${path}`);
    const line = rule.governs === 'commands' ? lines.findLast(rule.fits) : undefined;
    if (line !== undefined) return rulingBy(rule, `the command \`${line.slice(0, 200)}\``);
    const whole = !rule.specifier || (!rule.governs && rule.fits(target));
    if ((whole || rule.fitsInput(input)) && rule.namesTool(tool.name)) return rulingBy(rule, `this ${tool.name} call`);
  }
}

/** To allow a deed, rules must cover all of it. Returns one of those that do. */
function findAllowance(rules: RuleInForce[], deed: Deed, changed: string[]): RuleInForce | undefined {
  const { tool, target } = deed;
  if (tool.kind === 'outside')
    return rules.find((rule) => !/^(mcp__)?\*/.test(rule.tool) && rule.namesTool(tool.name) && rule.fits(target));
  const byCommand = tool.name === 'Bash' ? coverCommands(rules, deed) : undefined;
  const wholly = byCommand && (!byCommand.specifier || byCommand.specifier === target);
  // A directory that is made or removed for a file goes with that file.
  const implied = new Set(changed.flatMap(ancestorsOf));
  const covering = changed
    .filter((path) => !implied.has(path))
    .map(
      (path) =>
        rules.find(({ governs, fits }) => governs === 'changes' && fits(path)) ??
        (wholly || !deed.redirects?.includes(path) ? byCommand : undefined),
    );
  return covering.every(Boolean) ? covering[0] : undefined;
}

/** One of the rules that between them fit every command that is not harmless, if they do. */
export function coverCommands<Each extends Rule>(rules: Each[], { target, commands = [] }: Deed): Each | undefined {
  const about = rules.filter(({ governs }) => governs === 'commands');
  const exact = about.find(({ specifier }) => !specifier || specifier === target);
  if (exact) return exact;
  const fitting = commands.map((line) => about.find(({ fits }) => fits(line)));
  const covered = commands.every((line, index) => fitting[index] || HARMLESS.has(line.split(' ', 1)[0] as string));
  return covered ? fitting.find(Boolean) : undefined;
}

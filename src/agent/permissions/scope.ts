import type { Ruling } from '../log/records.ts';
import type { Run, Thread } from '../log/state.ts';
import { isScratch } from '../paths.ts';
import { coverCommands, type Deed } from './judge.ts';
import { parseRule, type Rule } from './rule.ts';

/**
 * Refuses what a skill of this run, or a subagent's definition, has not listed. Each list holds, so calling another
 * skill widens nothing. Until the call has run, `commands` is unknown and only its tool is judged.
 */
export function judgeScope(deed: Deed, { run, thread }: { run: Run; thread: Thread }): Ruling | undefined {
  const { subagent } = thread;
  const scopes = [
    ...run.skills.map((skill) => ({ ...skill, owner: `The skill ${skill.name}` })),
    ...(subagent ? [{ ...subagent, allowedTools: subagent.tools, owner: `The subagent ${subagent.agent}` }] : []),
  ];
  const denial = (rule: string, reason: string): Ruling => ({ behavior: 'deny', layer: 'skill', rule, reason });
  const acts = deed.tool.kind === 'change' || deed.tool.kind === 'outside';
  for (const { owner, allowedTools, disallowedTools = [] } of scopes) {
    const rule = disallowedTools.find((text) => isForbidden(deed, parseRule(text, true)));
    if (rule) return denial(rule, `${owner} forbids ${rule} until this run ends.`);
    const rules = allowedTools?.flatMap((text) => parseRule(text) ?? []);
    const list = allowedTools?.join(', ') ?? '';
    if (acts && rules && !isListed(deed, rules))
      return denial(list, `${owner} allows only ${list || 'reading'} until this run ends.`);
  }
}

function isForbidden({ tool, target, commands = [], nestedCommands = [], changed = [] }: Deed, rule?: Rule): boolean {
  if (rule?.governs === 'changes' && changed.some((path) => !isScratch(path) && rule.fits(path))) return true;
  return Boolean(rule?.namesTool(tool.name) && [target, ...commands, ...nestedCommands].some(rule.fits));
}

function isListed(deed: Deed, rules: Rule[]): boolean {
  const { tool, target, commands, redirects = [] } = deed;
  const mayChange = (path: string) => rules.some(({ governs, fits }) => governs === 'changes' && fits(path));
  const own = rules.filter((rule) => rule.namesTool(tool.name));
  if (tool.name !== 'Bash') {
    const byPath = rules.filter(
      ({ governs, specifier }) => tool.kind === 'change' && governs === 'changes' && specifier,
    );
    return [...own, ...byPath].some(({ fits }) => fits(target));
  }
  if (!commands) return own.length > 0;
  const covering = coverCommands(own, deed);
  return Boolean(covering && (!covering.specifier || redirects.every((path) => isScratch(path) || mayChange(path))));
}

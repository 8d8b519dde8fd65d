import type { EventOf } from '../log/events.ts';
import type { Ruling } from '../log/records.ts';
import { isScratch } from '../paths.ts';
import { coverCommands, type Deed } from './judge.ts';
import { parseRule, type Rule } from './rule.ts';

/**
 * Refuses what a skill of this run has not listed in `allowed-tools`. Each skill's list holds, so calling another
 * widens nothing. Until the call has run, `commands` is unknown and only its tool is judged.
 */
export function judgeScope(deed: Deed, skills: EventOf<'skill-activated'>[]): Ruling | undefined {
  for (const { name, disallowedTools = [] } of skills) {
    const rule = disallowedTools.find((text) => isForbidden(deed, parseRule(text, true)));
    if (rule)
      return {
        behavior: 'deny',
        layer: 'skill',
        rule,
        reason: `The skill ${name} forbids ${rule} until this run ends.`,
      };
  }
  if (deed.tool.kind === 'look' || deed.tool.kind === 'talk') return undefined;
  for (const { name, allowedTools } of skills) {
    if (
      !allowedTools ||
      isListed(
        deed,
        allowedTools.flatMap((text) => parseRule(text) ?? []),
      )
    )
      continue;
    const reason = `The skill ${name} allows only ${allowedTools.join(', ') || 'reading'} until this run ends.`;
    return { behavior: 'deny', layer: 'skill', rule: allowedTools.join(', '), reason };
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

import type { Behavior, Ruling } from '../log/records.ts';
import type { LayeredRule } from '../settings/layers.ts';
import { parseRule, type Rule } from './rule.ts';

export type RuleInForce = Rule & { behavior: Behavior; layer: Ruling['layer'] };

export interface RuleSet extends Record<Behavior, RuleInForce[]> {
  /** Equal for sets whose read rules are the same. */
  readKey: string;
  /** Whether every call of the tool is denied, so that offering it would only waste a request. */
  hides(tool: string): boolean;
}

type HookRules = { behavior: Behavior; rule: string }[];

const NONE: HookRules = [];
const latest = new WeakMap<LayeredRule[], { key: string; set: RuleSet }>();

/** The settings' rules with those that the session and this run's hooks have added. Parsed once, not at each step. */
export function rulesInForce(settings: LayeredRule[], session: string[] = [], hooks = NONE): RuleSet {
  const key = JSON.stringify([session, hooks]);
  const kept = latest.get(settings);
  if (kept?.key === key) return kept.set;
  const all = [
    ...settings,
    ...session.map((rule) => ({ behavior: 'allow' as const, rule, layer: 'session' as const })),
    ...hooks.map((added) => ({ ...added, layer: 'hook' as const })),
  ].flatMap(({ behavior, rule, layer }): RuleInForce[] => {
    const parsed = parseRule(rule, behavior !== 'allow');
    return parsed ? [{ ...parsed, behavior, layer }] : [];
  });
  const having = (behavior: Behavior) => all.filter((rule) => rule.behavior === behavior);
  const deniedWhole = having('deny').filter(({ specifier }) => !specifier);
  const set: RuleSet = {
    allow: having('allow'),
    ask: having('ask'),
    deny: having('deny'),
    readKey: all
      .flatMap(({ governs, behavior, layer, text }) => (governs === 'reads' ? `${behavior} ${layer} ${text}` : []))
      .join('\n'),
    hides: (tool) => deniedWhole.some((rule) => rule.namesTool(tool)),
  };
  latest.set(settings, { key, set });
  return set;
}

const VERBS = { allow: 'allows', ask: 'asks about', deny: 'forbids' };

export const rulingBy = ({ behavior, layer, text }: RuleInForce, what: string): Ruling => ({
  behavior,
  layer,
  rule: text,
  reason: `The rule ${text} ${VERBS[behavior]} ${what}.`,
});

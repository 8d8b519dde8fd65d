import { messageOf } from '../failure.ts';
import { matcherFits } from '../hooks/matcher.ts';
import { LIMITS } from '../limits.ts';
import { parseRule } from '../permissions/rule.ts';

export function ruleProblem(rule: string): string | undefined {
  if (rule.length > LIMITS.ruleCharacters) return `A rule may be ${LIMITS.ruleCharacters} characters long`;
  try {
    return parseRule(rule) ? undefined : `${JSON.stringify(rule)} is not a rule: write Tool or Tool(pattern)`;
  } catch (error) {
    return `${JSON.stringify(rule)} is not a rule: ${messageOf(error)}`;
  }
}

export function matcherProblem(matcher: string): string | undefined {
  try {
    matcherFits(matcher, '');
  } catch (error) {
    return messageOf(error);
  }
}

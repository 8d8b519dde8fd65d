import { messageOf } from '../failure.ts';

export const ruleProblem = (rule: string): string | undefined =>
  /^[\w*.-]+(\(.*\))?$/s.test(rule.trim())
    ? undefined
    : `${JSON.stringify(rule)} is not a rule: write Tool or Tool(pattern)`;

export function matcherProblem(matcher: string): string | undefined {
  try {
    if (matcher !== '*') new RegExp(matcher);
  } catch (error) {
    return messageOf(error);
  }
}

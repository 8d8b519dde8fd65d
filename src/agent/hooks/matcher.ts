import type { Input } from '../log/records.ts';
import { parseRule } from '../permissions/rule.ts';
import { canonicalToolName } from '../repair/aliases.ts';

/** Nothing or `*` fits all; plain names are a list of exact ones, aliases too; anything else is a regular expression. */
export function matcherFits(matcher: string | undefined, subject: string | undefined): boolean {
  if (!matcher?.trim() || matcher === '*' || subject === undefined) return true;
  if (!/^[\w\s,|-]+$/.test(matcher)) return new RegExp(matcher).test(subject);
  return matcher.split(/[,|]/).some((name) => name.trim() === subject || canonicalToolName(name.trim()) === subject);
}

export interface HookedCall {
  tool: string;
  target: string;
  input: Input;
  /** Finds the commands that a Bash call dispatches. */
  commands(): Promise<string[]>;
}

/** Whether a call fits a hook's `if`. A hook with one runs only for calls. */
export async function conditionFits(condition: string, call: HookedCall | undefined): Promise<boolean> {
  const rule = parseRule(condition, true);
  if (!rule || !call) return false;
  const sameFamily = rule.governs === 'changes' && rule.specifier && ['Edit', 'Write'].includes(call.tool);
  if (!rule.namesTool(call.tool) && !sameFamily) return false;
  if (rule.fits(call.target) || rule.fitsInput(call.input)) return true;
  return call.tool === 'Bash' && (await call.commands()).some(rule.fits);
}

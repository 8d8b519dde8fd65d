import type { Ruling } from '../log/records.ts';
import { ancestorsOf, isScratch, parentOf } from '../paths.ts';
import type { Deed } from './judge.ts';
import { literalPattern } from './patterns.ts';

const MOST_RULES = 5;

/** The allow rules that would spare the user this question. None can where a rule or a hook asked. */
export function suggestRules({ tool, target, changed = [] }: Deed, { layer }: Ruling): string[] {
  if (layer !== 'mode') return [];
  if (tool.name === 'WebFetch') return URL.canParse(target) ? [`WebFetch(domain:${new URL(target).hostname})`] : [];
  if (tool.kind === 'outside') return [tool.name];
  const implied = new Set(changed.flatMap(ancestorsOf));
  const paths = changed.filter((path) => !isScratch(path) && !implied.has(path));
  const ruleFor = (path: string, directory: string | undefined) =>
    directory ? `Edit(/${literalPattern(directory)}/**)` : `Edit(/${literalPattern(path)})`;
  const narrow = new Set(paths.map((path) => ruleFor(path, parentOf(path))));
  const wide = new Set(paths.map((path) => ruleFor(path, ancestorsOf(path)[0])));
  return [...([narrow, wide].find(({ size }) => size <= MOST_RULES) ?? ['Edit'])];
}

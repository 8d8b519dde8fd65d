import { bracket, literal } from './grep-pattern.ts';

const TOKENS = /\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]|\\?./gsu;

function sourceOf(token: string): string {
  if (token === '?') return '.';
  return /^\[.+\]$/s.test(token) ? bracket(token.replace(/^\[!/, '[^')) : literal(token.replace(/^\\(?=.)/s, ''));
}

/** A star crosses slashes and dots. Each piece between stars is taken at its first place, so no glob can take long. */
export function fnmatch(glob: string, ignoreCase = false): RegExp {
  const pieces = [''];
  for (const token of glob.normalize().match(TOKENS) ?? [])
    pieces.push(token === '*' ? '' : pieces.pop() + sourceOf(token));
  const [first, ...others] = pieces;
  const last = others.pop();
  const between = others.map((piece, at) => `(?=(.*?${piece}))(?:\\${at + 1})`).join('');
  const source = last === undefined ? `^${first}$` : first || between ? `^${first}${between}.*${last}$` : `${last}$`;
  return new RegExp(source, ignoreCase ? 'isu' : 'su');
}

/** `{a,b}`, which people write in quotes although only a shell would expand it. */
export function withChoices(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(',').flatMap((choice) => withChoices(before + choice + after));
}

import { CellError, type Value } from '../cells.ts';
import { COMPARISONS, compare, numberIn } from './values.ts';

export const hasWildcards = (text: string): boolean => /[*?~]/.test(text);

/** Whether text fits a pattern with Excel's `*`, `?` and `~`. It never backtracks past the last `*`, so time stays bounded. */
export function wildcardTest(pattern: string): (text: string) => boolean {
  const parts = pattern.toLowerCase().match(/~[*?~]|./gs) ?? [];
  return (original) => {
    const text = original.toLowerCase();
    let [part, star, resume] = [0, -1, 0];
    for (let at = 0; at < text.length; ) {
      if (parts[part] === '*') [star, resume] = [part++, at];
      else if (parts[part] === '?' || parts[part]?.at(-1) === text[at]) [part, at] = [part + 1, at + 1];
      else if (star < 0) return false;
      else [part, at] = [star + 1, ++resume];
    }
    return parts.slice(part).every((each) => each === '*');
  };
}

function equalTo(wanted: Value): (value: Value) => boolean {
  if (wanted instanceof CellError) return (value) => value instanceof CellError && value.code === wanted.code;
  if (typeof wanted === 'number') return (value) => (typeof value === 'string' ? numberIn(value) : value) === wanted;
  if (typeof wanted !== 'string') return (value) => value === wanted;
  const lower = wanted.toLowerCase();
  const fits = hasWildcards(wanted) ? wildcardTest(wanted) : (text: string) => text.toLowerCase() === lower;
  return (value) => typeof value === 'string' && fits(value);
}

function typed(text: string): Value {
  if (/^(true|false)$/i.test(text)) return text.length === 4;
  return /^#[A-Z/0]+[!?]?$/.test(text) ? new CellError(text) : (numberIn(text) ?? text);
}

/** The test that a criterion of COUNTIF and its kin, such as `">=100"` or `"서울*"`, stands for. */
export function criterionTest(criterion: Value): (value: Value) => boolean {
  if (typeof criterion !== 'string') return equalTo(criterion ?? 0);
  const [, mark = '', rest = ''] = /^(<>|<=|>=|[<>=])?(.*)$/s.exec(criterion) ?? [];
  const wanted = typed(rest);
  if (mark === '' && rest === '') return (value) => value === null || value === '';
  const equal = equalTo(rest === '' ? null : wanted);
  if (mark === '' || mark === '=') return equal;
  if (mark === '<>') return (value) => (typeof wanted === 'number' ? value !== wanted : !equal(value));
  const holds = COMPARISONS[mark] as (order: number) => boolean;
  return (value) =>
    rest !== '' && typeof value === typeof wanted && typeof value !== 'object' && holds(compare(value, wanted));
}

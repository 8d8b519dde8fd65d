import { LIMITS } from './limits.ts';

export const TOO_DEEP = `nested more than ${LIMITS.nesting} levels deep`;

/** `JSON.parse` takes any depth, while `JSON.stringify` and the browser's storage overflow the stack on it. */
export const isTooDeep = (value: unknown, levels: number = LIMITS.nesting): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => isTooDeep(inner, levels - 1)));

/** `JSON.parse`, which also throws on what is too deep. */
export function parseShallow(json: string): unknown {
  const value: unknown = JSON.parse(json);
  if (isTooDeep(value)) throw new Error(`It is ${TOO_DEEP}`);
  return value;
}

import { LIMITS } from '../limits.ts';
import type { AnyModel } from '../settings/schema.ts';

/** Keeps the start and the end of a long text, where commands put what matters. */
export function cutMiddle(text: string, most: number, advice = ''): string {
  if (text.length <= most) return text;
  const half = Math.floor(most / 2);
  const left = text.length - 2 * half;
  return `${text.slice(0, half)}\n[… ${left} characters left out${advice} …]\n${text.slice(text.length - half)}`.toWellFormed();
}

/** How much of one result a model is shown. Even in Korean it then takes no more than half of the context. */
export const resultCharactersFor = ({ contextTokens }: AnyModel): number =>
  Math.min(LIMITS.resultCharacters, Math.floor(contextTokens / 2));

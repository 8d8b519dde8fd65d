import { createStore, useStore } from '../data/store.ts';
import { useLanguage } from './language.ts';

export type Wording = (english: string) => string;

const unchanged: Wording = (english) => english;
const korean = createStore(unchanged);
let asked = false;

/**
 * Puts what the worker says into the screen's language. The worker speaks English alone, since the model reads the same
 * words and a log may be opened in any language.
 */
export function useWorkerWords(): Wording {
  const wording = useStore(korean);
  if (useLanguage() !== 'ko') return unchanged;
  // Without the sentences, the English is shown.
  if (!asked) import('./in-korean.ts').then(({ inKorean }) => korean.set(inKorean)).catch(() => {});
  asked = true;
  return wording;
}

import type { Settings } from '../../agent/settings/schema.ts';
import { createStore, useStore } from '../data/store.ts';

export type Language = Exclude<Settings['language'], 'system'>;
export type Translated<Value> = Record<Language, Value>;

const systemLanguage = (): Language => (navigator.language.startsWith('ko') ? 'ko' : 'en');
const language = createStore<Language>('en');

export function setLanguage(setting: Settings['language']): void {
  language.set(setting === 'system' ? systemLanguage() : setting);
  document.documentElement.lang = language.get();
}

/** The Korean must have the keys and the argument types of the English, or the build's type check fails. */
export const defineMessages = <Messages>(messages: { en: Messages; ko: NoInfer<Messages> }): Translated<Messages> =>
  messages;

export const useLanguage = (): Language => useStore(language);

export const useMessages = <Messages>(messages: Translated<Messages>): Messages => messages[useLanguage()];

/** For words that are needed outside a component. */
export const translate = <Messages>(messages: Translated<Messages>): Messages => messages[language.get()];

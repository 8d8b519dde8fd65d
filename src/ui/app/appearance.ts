import type { Settings } from '../../agent/settings/schema.ts';
import { ax, onNotice } from '../../worker/connect.ts';
import { createStore } from '../data/store.ts';
import { setLanguage } from '../i18n/language.ts';

type Appearance = Pick<Settings, 'theme' | 'language'>;

/** The settings apart from any folder's. Unset until the worker has answered. */
export const currentSettings = createStore<Settings | undefined>(undefined);

function show({ theme, language }: Appearance): void {
  document.documentElement.dataset.theme = theme;
  setLanguage(language);
}

async function refresh(): Promise<void> {
  const { settings } = await ax.getSettings();
  const { theme, language } = settings;
  currentSettings.set(settings);
  show({ theme, language });
  localStorage.setItem('theme', theme);
  localStorage.setItem('language', language);
}

/** Follows the settings. Until the worker answers, the last visit's choices hold, so that nothing flashes. */
export function followAppearance(): void {
  const remembered = <Choice extends string>(key: string, choices: Choice[]) =>
    choices.find((choice) => choice === localStorage.getItem(key)) ?? 'system';
  show({ theme: remembered('theme', ['light', 'dark']), language: remembered('language', ['ko', 'en']) });
  void refresh();
  onNotice((notice) => {
    if (notice.type === 'changed' && notice.what === 'settings') void refresh();
  });
}

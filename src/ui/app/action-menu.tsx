import { useStore } from '../data/store.ts';
import { useLanguage } from '../i18n/language.ts';
import { Menu } from '../kit/menu.tsx';
import { currentSettings } from './appearance.ts';
import { openDialog } from './dialogs.tsx';
import type { Action } from './slots.ts';

export function ActionMenu<Subject>(props: { label: string; actions: Action<Subject>[]; subject: Subject }) {
  const { label, actions, subject } = props;
  const language = useLanguage();
  const settings = useStore(currentSettings);
  const items = actions
    .filter((action) => settings && (action.offered?.(subject, settings) ?? true))
    .map(({ label, icon, danger, run, dialog: View }) => ({
      label: label[language],
      icon,
      danger,
      onSelect: () => (View ? openDialog((close) => <View {...subject} onClose={close} />) : run?.(subject)),
    }));
  return items.length > 0 && <Menu label={label} items={items} />;
}

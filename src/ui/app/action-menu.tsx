import { useStore } from '../data/store.ts';
import { translate, useLanguage } from '../i18n/language.ts';
import { Menu } from '../kit/menu.tsx';
import { showProgress } from '../kit/toast.tsx';
import { currentSettings } from './appearance.ts';
import { openDialog } from './dialogs.tsx';
import type { Action } from './slots.ts';

export const performAction = <Subject,>({ label, run, dialog: View }: Action<Subject>, subject: Subject): unknown =>
  View
    ? openDialog((close) => <View {...subject} onClose={close} />)
    : showProgress(`${translate(label)}…`, run?.(subject));

export function ActionMenu<Subject>(props: { label: string; actions: Action<Subject>[]; subject: Subject }) {
  const { label, actions, subject } = props;
  const language = useLanguage();
  const settings = useStore(currentSettings);
  const items = actions
    .filter((action) => settings && (action.offered?.(subject, settings) ?? true))
    .map((action) => ({
      label: action.label[language],
      icon: action.icon,
      danger: action.danger,
      onSelect: () => performAction(action, subject),
    }));
  return items.length > 0 && <Menu label={label} items={items} />;
}

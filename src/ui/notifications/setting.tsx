import { useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Notice } from '../kit/notice.tsx';
import { useShown } from '../settings/context.ts';
import { ChoiceSetting } from '../settings/setting.tsx';
import { messages } from './messages.ts';
import { askPermission, permission } from './permission.ts';

export function NotificationSetting() {
  const t = useMessages(messages);
  const state = useStore(permission);
  const lacking = useShown().settings.notifications !== 'off' && state !== 'granted';
  const ask = (
    <Button small onClick={askPermission}>
      {t.allow}
    </Button>
  );
  return (
    <>
      <ChoiceSetting path="notifications" options={t.choices} />
      {lacking && (state === 'default' ? <Notice action={ask}>{t.unasked}</Notice> : <Notice>{t.blocked}</Notice>)}
    </>
  );
}

import { useMessages } from '../i18n/language.ts';
import { NotificationSetting } from '../notifications/setting.tsx';
import { messages } from './messages.ts';
import { ChoiceSetting, ListSetting, SwitchSetting } from './setting.tsx';

const ENCODINGS = {
  cp949: 'CP949 (한국어)',
  shift_jis: 'Shift_JIS (日本語)',
  gbk: 'GBK (简体中文)',
  big5: 'Big5 (繁體中文)',
  'windows-1252': 'Windows-1252',
  'windows-1251': 'Windows-1251',
};

export default function General() {
  const t = useMessages(messages);
  return (
    <>
      <ChoiceSetting path="language" options={{ system: t.system, ko: '한국어', en: 'English' }} />
      <ChoiceSetting path="theme" options={{ system: t.system, light: t.light, dark: t.dark }} />
      <NotificationSetting />
      <ChoiceSetting path="legacyEncoding" options={ENCODINGS} />
      <SwitchSetting path="python" />
      <SwitchSetting path="repair" />
      <SwitchSetting path="sharing" />
      <ListSetting path="disabledTools" example="Bash" />
      <ListSetting path="disabledSkills" example="weekly-report" />
    </>
  );
}

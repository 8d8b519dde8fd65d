import { PermissionMode } from '../../../agent/log/records.ts';
import { permittedMode } from '../../../agent/settings/resolve.ts';
import { useMessages } from '../../i18n/language.ts';
import { Switch } from '../../kit/fields.tsx';
import { messages as modeMessages } from '../../waiting/mode-messages.ts';
import { changeSetting, useShown } from '../context.ts';
import { useLabel } from '../labels.ts';
import { ChoiceSetting, ListSetting, Setting } from '../setting.tsx';
import { PermissionTrial } from './trial.tsx';

const NO_BYPASS = 'permissions.disableBypassPermissionsMode';

export default function Permissions() {
  const modes = useMessages(modeMessages);
  const { label } = useLabel(NO_BYPASS);
  const { settings } = useShown();
  const offered = PermissionMode.options.filter((mode) => permittedMode(settings, mode) === mode);
  const forbid = (
    <Switch
      label={label}
      hideLabel
      checked={Boolean(settings.permissions.disableBypassPermissionsMode)}
      onChange={(on) => changeSetting(NO_BYPASS, () => (on ? 'disable' : undefined))}
    />
  );
  return (
    <>
      <ChoiceSetting
        path="permissions.defaultMode"
        options={Object.fromEntries(offered.map((mode) => [mode, modes[mode].name]))}
      />
      <Setting path={NO_BYPASS} control={forbid} />
      <ListSetting path="permissions.deny" example="Read(hr/**)" />
      <ListSetting path="permissions.ask" example="Bash(rm:*)" />
      <ListSetting path="permissions.allow" example="Edit(docs/**)" />
      <PermissionTrial />
    </>
  );
}

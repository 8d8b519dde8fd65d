import pLimit from 'p-limit';
import { createContext, use } from 'react';
import type { ResolvedSettings } from '../../agent/settings/layers.ts';
import { type SettingPath, type SettingValue, valueAt } from '../../agent/settings/paths.ts';
import { withoutGaps } from '../../agent/settings/salvage.ts';
import { ax } from '../../worker/connect.ts';

/** The settings on the screen, with the folder whose layer is joined in. */
export const Shown = createContext<(ResolvedSettings & { workspace?: string }) | undefined>(undefined);

export function useShown() {
  const shown = use(Shown);
  if (!shown) throw new Error('A section of the settings was drawn outside their page.');
  return shown;
}

const inTurn = pLimit(1);

/** Changes one of the user's settings, from its value as stored now, so that quick edits do not undo each other. */
export function changeSetting<Path extends SettingPath>(
  path: Path,
  change: (before: SettingValue<Path> | undefined) => SettingValue<Path> | undefined,
): Promise<void> {
  return inTurn(async () => {
    const { user } = (await ax.getSettings()).layers;
    const value = change(valueAt(user, path));
    const [key = '', field] = path.split('.');
    await ax.updateSettings({ [key]: field ? withoutGaps({ ...Reflect.get(user, key), [field]: value }) : value });
  });
}

import type { ResolvedSettings } from '../../agent/settings/layers.ts';
import type { SettingsInput } from '../../agent/settings/schema.ts';

export interface SettingsApi {
  /** With a workspace, its folder's layer is joined in. */
  getSettings(workspace?: string): Promise<ResolvedSettings>;
  /** Replaces the given top-level keys of the user's settings. Rejects, naming the field, if invalid. */
  updateSettings(patch: SettingsInput): Promise<void>;
  /** Answers the question of trust, for what the folder's settings switch on now. */
  trustFolder(workspace: string, trusted: boolean): Promise<void>;
}

import type { ResolvedSettings } from '../../agent/settings/layers.ts';
import type { SettingsInput } from '../../agent/settings/schema.ts';
import type { TrafficRow } from '../../network/traffic.ts';
import type { Services } from '../services.ts';

export interface SettingsApi {
  /** With a workspace, its folder's layer is joined in. */
  getSettings(workspace?: string): Promise<ResolvedSettings>;
  /** Replaces the given top-level keys of the user's settings. Rejects, naming the field, if invalid. */
  updateSettings(patch: SettingsInput): Promise<void>;
  /** Replaces all of the user's settings. */
  replaceSettings(settings: SettingsInput): Promise<void>;
  /** Answers the question of trust, for the `fingerprint` that was shown or else for what the folder switches on now. */
  trustFolder(workspace: string, trusted: boolean, fingerprint?: string): Promise<void>;
  /** What was sent where, latest first. */
  traffic(): Promise<TrafficRow[]>;
}

export const settingsApi = ({ settings, network }: Pick<Services, 'settings' | 'network'>): SettingsApi => ({
  getSettings: settings.refresh,
  updateSettings: settings.update,
  replaceSettings: settings.replace,
  trustFolder: settings.trust,
  traffic: network.traffic,
});

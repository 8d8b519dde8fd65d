import type { Behavior } from '../log/records.ts';
import type { Settings, SettingsInput } from './schema.ts';

/** Each outranks those after it. */
export const LAYERS = ['policy', 'user', 'folder'] as const;
export type SettingsLayer = (typeof LAYERS)[number];

/** Something in a settings file that has no effect, by name. A `fatal` one stops runs. */
export interface SettingsProblem {
  layer: SettingsLayer;
  file?: string;
  /** `closed`: the folder cannot be opened. `unreachable`: the lock does not let requests go to an address that a setting names. */
  kind: 'unreadable' | 'closed' | 'invalid' | 'unsupported' | 'not-for-folders' | 'stdio' | 'unreachable';
  /** The dotted path of the setting concerned. */
  path?: string;
  message: string;
  fatal: boolean;
}

export interface LayeredRule {
  behavior: Behavior;
  rule: string;
  layer: SettingsLayer;
}

/** All layers, joined. */
export interface ResolvedSettings {
  settings: Settings;
  /** What each layer holds, for showing where a value comes from. */
  layers: Record<SettingsLayer, SettingsInput>;
  /** Dotted paths that the policy has set, which the user cannot change. */
  locked: string[];
  rules: LayeredRule[];
  /** The origins, beside the app's own, that requests may reach. */
  origins: string[];
  /** The policy's list, if it has one. */
  allowedOrigins?: string[];
  /** The policy's list, if it has one. */
  localServers?: string[];
  /** What the folder would switch on, with a fingerprint of that. Unset when it asks for nothing. */
  trust?: { trusted: boolean; answered: boolean; fingerprint: string; asks: SettingsInput };
  problems: SettingsProblem[];
}

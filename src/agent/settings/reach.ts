import type { ResolvedSettings, SettingsLayer, SettingsProblem } from './layers.ts';
import { isNameable, originOf, policyAllows } from './origins.ts';
import type { Settings, SettingsInput } from './schema.ts';

export const onServers = (models: SettingsInput['models'] = []) => models.filter((model) => model.api !== 'on-device');

/** The whole addresses from which on-device models are fetched. No run may reach them. */
export const downloadsOf = ({ models = [] }: SettingsInput): string[] =>
  models.flatMap((model) => (model.api === 'on-device' && model.url && URL.canParse(model.url) ? model.url : []));

/** Each address in the settings, with the dotted path of the setting that names it. */
export function addressesOf({ models, hooks = {}, mcpServers = {}, extraOrigins = [] }: SettingsInput) {
  return [
    ...onServers(models).map(({ id, baseUrl }) => ({ path: `models.${id}`, address: baseUrl })),
    ...Object.entries(hooks).flatMap(([event, groups]) =>
      groups
        .flatMap((group) => group.hooks)
        .flatMap((hook) => (hook.type === 'http' ? [{ path: `hooks.${event}`, address: hook.url }] : [])),
    ),
    ...Object.entries(mcpServers).map(([name, { url }]) => ({ path: `mcpServers.${name}`, address: url })),
    ...extraOrigins.map((address) => ({ path: 'extraOrigins', address })),
  ];
}

/** Which origins the joined settings may reach, and why each of the others may not. */
export function reachOf(
  settings: Settings,
  layers: ResolvedSettings['layers'],
  allowedOrigins: string[] | undefined,
  ownOrigin: string | undefined,
): { origins: string[]; problems: SettingsProblem[] } {
  const originsIn = (layer: SettingsInput) => addressesOf(layer).map(({ address }) => originOf(address));
  const [ofPolicy, ofUser] = [originsIn(layers.policy), originsIn(layers.user)];
  const origins = new Set<string>();
  const problems: SettingsProblem[] = [];

  function refusalOf(origin: string, layer: SettingsLayer): string | undefined {
    if (!policyAllows(allowedOrigins, origin)) return 'is not among the origins that the administrator allows.';
    if (!isNameable(origin))
      return 'cannot be named in the browser’s lock. Use an IPv4 address, or a host name of letters, digits and hyphens.';
    if (layer === 'folder' && settings.mode === 'internal')
      return 'is named by the folder alone. To reach it in internal mode, add it under Settings → Network.';
  }

  for (const { path, address } of addressesOf(settings)) {
    const origin = originOf(address);
    if (origin === ownOrigin) continue;
    const layer = ofPolicy.includes(origin) ? 'policy' : ofUser.includes(origin) ? 'user' : 'folder';
    const refusal = refusalOf(origin, layer);
    if (refusal)
      problems.push({ layer, kind: 'unreachable', path, message: `${path}: ${origin} ${refusal}`, fatal: false });
    else origins.add(origin);
  }
  return { origins: [...origins].sort(), problems };
}

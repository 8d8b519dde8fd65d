// Settings on their way to and from a file.
import { distinct, joinLayers } from './join.ts';
import { originOf } from './origins.ts';
import { parseSettingsText } from './parse.ts';
import { onServers } from './reach.ts';
import { type Finding, salvageSettings } from './salvage.ts';
import type { SettingsInput } from './schema.ts';
import { secretsOf } from './secrets.ts';

const KEY_FIELDS = ['apiKey', 'oauth', 'headers'];
const REMOVED = 'REMOVED';

/** Without keys and headers, and with any secret that stands elsewhere, as in an address, taken out. */
export function exportSettings(settings: SettingsInput): string {
  const secrets = secretsOf(settings);
  const withoutSecrets = (text: string) => secrets.reduce((rest, secret) => rest.replaceAll(secret, REMOVED), text);
  const replacer = (key: string, value: unknown) => {
    // A server may itself be named `headers`, but a header is never named `url`.
    if (KEY_FIELDS.includes(key) && !Object.hasOwn(Object(value), 'url')) return undefined;
    return typeof value === 'string' ? withoutSecrets(value) : value;
  };
  return `${JSON.stringify(settings, replacer, 2)}\n`;
}

/** An entry that comes without its keys keeps those that it has here, as long as they go to the same origin. */
function keepingKeys<Entry extends object>(
  entry: Entry,
  own: Entry | undefined,
  address: (entry: Entry) => string,
): Entry {
  if (!own || originOf(address(own)) !== originOf(address(entry))) return entry;
  const kept = Object.entries(own).filter(([key]) => KEY_FIELDS.includes(key));
  const lost = Object.entries(own).filter(([key]) => String(Reflect.get(entry, key)).includes(REMOVED));
  return { ...Object.fromEntries(kept), ...entry, ...Object.fromEntries(lost) };
}

/** Lays a file of ours or of Claude Code's over the user's settings. Rules, hooks, models and servers are added. */
export function importSettings(
  own: SettingsInput,
  text: string,
): { settings: SettingsInput; added: SettingsInput; findings: Finding[] } {
  const { settings: added, findings } = salvageSettings(parseSettingsText(text));
  // Claude Code's `model` names one of its own.
  const ids = [...(own.models ?? []), ...(added.models ?? [])].map(({ id }) => id);
  for (const key of ['model', 'fallbackModel'] as const) {
    const id = added[key];
    if (id === undefined || ids.includes(id)) continue;
    findings.push({
      kind: 'invalid',
      path: key,
      message: `${key}: No model has the id “${id}”. It is left out.`,
      fatal: false,
    });
    delete added[key];
  }
  const settings = joinLayers(added, own);
  if (added.models) {
    const models = new Map(own.models?.map((model) => [model.id, model]));
    for (const model of added.models) {
      const known = onServers(own.models).find(({ id }) => id === model.id);
      models.set(model.id, model.api === 'on-device' ? model : keepingKeys(model, known, ({ baseUrl }) => baseUrl));
    }
    settings.models = [...models.values()];
  }
  if (added.mcpServers) {
    settings.mcpServers = { ...own.mcpServers };
    for (const [name, server] of Object.entries(added.mcpServers))
      settings.mcpServers[name] = keepingKeys(server, own.mcpServers?.[name], ({ url }) => url);
  }
  for (const key of ['disabledTools', 'disabledSkills', 'extraOrigins', 'checks'] as const)
    if (added[key]) settings[key] = distinct(own[key], added[key]);
  return { settings, added, findings };
}

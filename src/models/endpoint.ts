import type { ModelSettings } from '../agent/settings/schema.ts';
import { APIS } from './apis.ts';

export type Server = Pick<ModelSettings, 'api' | 'baseUrl' | 'apiKey' | 'headers'>;

/** The API's root with no query. People paste whole endpoints, so a known one is taken off. */
export function rootOf(server: Server): string {
  const { origin, pathname } = new URL(server.baseUrl);
  return origin + pathname.replace(/(\/(chat\/completions|responses|messages|models))?\/*$/, '');
}

/** Keeps the query of the base URL, in which some gateways want a version. */
export function endpointOf(server: Server, path: string): string {
  const query = new URL(server.baseUrl).search.slice(1);
  return `${rootOf(server)}/${path}${query && (path.includes('?') ? '&' : '?')}${query}`;
}

/** Only what the API needs, since each further header can fail a preflight. The user's own win. */
export function headersOf(server: Server): Record<string, string> {
  const headers = APIS[server.api].headers(server.apiKey?.trim());
  for (const [name, value] of Object.entries(server.headers ?? {})) headers[name.toLowerCase()] = value;
  return headers;
}

/** Servers and browsers quote credentials back in their errors, and errors are logged and shared. */
export function withoutSecrets(text: string, server: Server): string {
  const values = [server.apiKey ?? '', ...Object.values(server.headers ?? {})].map((value) => value.trim());
  const secrets = [...values, ...values.flatMap((value) => value.split(' ').slice(1))];
  return secrets.filter(({ length }) => length >= 4).reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
}

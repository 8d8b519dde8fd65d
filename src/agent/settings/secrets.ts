import { addressesOf, downloadsOf, onServers } from './reach.ts';
import type { SettingsInput } from './schema.ts';

/** Blanking a shorter text wherever it appears would spoil ordinary words and numbers. */
const SHORTEST = 8;
/** What local servers' manuals tell people to type where no key is needed. */
const PLACEHOLDER =
  /^(lm-?studio|not?[-_ ]?(needed|required|key)|sk-no-key-required|anything|placeholder|undefined|localhost)$/i;
const SECRET_NAME = /auth|key|token|secret|cookie|pass|sig|credential|session|ticket/i;

const looksRandom = (value: string) => /^[\w+=.~-]{16,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);

/** A value such as `application/json` or a team's name is no secret, and appears in files for other reasons. */
const secretValues = (pairs: Iterable<[string, string]>) =>
  [...pairs].filter(([name, value]) => SECRET_NAME.test(name) || looksRandom(value)).map(([, value]) => value);

const secretsInQuery = (address: string) =>
  secretValues(new URL(address).searchParams).flatMap((value) => [value, encodeURIComponent(value)]);

function secretsInAddress(address: string): string[] {
  const { pathname } = new URL(address);
  const inPath = pathname.split('/').filter((part) => looksRandom(part) && /[a-z\d]{12}/i.test(part));
  return [...secretsInQuery(address), ...inPath];
}

/** Keys, and the credentials in headers and addresses, longest first so that none leaves part of another behind. */
export function secretsOf(settings: SettingsInput): string[] {
  const { mcpServers = {}, hooks = {} } = settings;
  const models = onServers(settings.models);
  const httpHooks = Object.values(hooks)
    .flat()
    .flatMap((group) => group.hooks.filter((hook) => hook.type === 'http'));
  const inHeaders = [...models, ...Object.values(mcpServers), ...httpHooks].flatMap(({ headers = {} }) =>
    secretValues(Object.entries(headers)),
  );
  const found = [
    ...models.map(({ apiKey = '' }) => apiKey),
    ...Object.values(mcpServers).map(({ oauth }) => oauth?.clientSecret ?? ''),
    ...inHeaders.flatMap((value) => [value, value.replace(/^\w+ +/, '')]),
    ...addressesOf(settings).flatMap(({ address }) => secretsInAddress(address)),
    // Their paths hold revisions, which look random and are no secret.
    ...downloadsOf(settings).flatMap(secretsInQuery),
  ].map((secret) => secret.trim());
  return [...new Set(found)]
    .filter((secret) => secret.length >= SHORTEST && !PLACEHOLDER.test(secret))
    .sort((a, b) => b.length - a.length);
}

import { afterAll, beforeAll, expect, test } from 'vitest';
import { SETTINGS, type SettingPath, type SettingValue } from '../../src/agent/settings/paths.ts';
import type { SettingsInput } from '../../src/agent/settings/schema.ts';
import { App } from '../driver/app.ts';
import type { Script } from '../driver/model.ts';
import { bash, call, read, say, write } from '../driver/replies.ts';

let app: App;
let base: SettingsInput;

beforeAll(async () => {
  // These bytes are 한 in CP949, and ÇÑ in a Western code page.
  app = await App.create({ files: { 'old.txt': Buffer.from([0xc7, 0xd1]) } });
  await app.open();
  const { models = [], permissions } = (await app.ax.getSettings()).layers.user;
  base = { permissions, models: models.flatMap((model) => [model, { ...model, id: 'second', name: 'second' }]) };
});
afterAll(() => app.close());

/** Runs a new session, and returns all that came of it: the halt, what the model was sent, and the log. */
async function outcome(...replies: Extract<Script, unknown[]>): Promise<string> {
  const first = app.model.requests.length;
  app.model.script = (_, index) => replies[index - first] ?? say('Done.');
  await app.newSession();
  const halt = await app.send();
  return JSON.stringify([halt, app.model.requests.slice(first), await app.events()]);
}

const writing = (name = 'txt', content = 'a') => outcome(write(`${crypto.randomUUID()}.${name}`, content));
const onPage = (attribute: string) => () => app.page.locator('html').getAttribute(attribute).then(String);
const ASKS = /^\[{"state":"waiting"/;

interface Effect<Path extends SettingPath> {
  value: SettingValue<Path> | (() => unknown);
  /** Other settings that hold both before and after. */
  given?: SettingsInput;
  observe(): Promise<string>;
  /** Shows with the value, and not without it. */
  sign: RegExp;
}

const absent = (text: string) => new RegExp(`^(?!.*${text})`, 's');

const EFFECTS: { [Path in SettingPath]?: Effect<Path> } = {
  mode: { value: 'external', observe: outcome, sign: /"name":"WebFetch"/ },
  disabledSkills: { value: ['reconcile'], observe: outcome, sign: absent('- reconcile: ') },
  extraOrigins: {
    value: ['https://sso.example'],
    observe: async () => (await app.ax.getSettings()).origins.join(),
    sign: /sso\.example/,
  },
  models: { value: [], observe: outcome, sign: /No model is set/ },
  model: { value: 'second', observe: outcome, sign: /"model":"second"/ },
  fallbackModel: {
    value: 'second',
    observe: () => outcome(...Array(3).fill({ error: { status: 503, message: 'Busy.' } })),
    sign: /"model":"second"/,
  },
  'permissions.defaultMode': { value: 'default', observe: writing, sign: ASKS },
  'permissions.disableBypassPermissionsMode': {
    value: 'disable',
    given: { permissions: { defaultMode: 'bypassPermissions' } },
    observe: writing,
    sign: ASKS,
  },
  'permissions.allow': { value: ['Edit'], given: { permissions: {} }, observe: writing, sign: /^\[{"state":"ended"/ },
  'permissions.ask': { value: ['Edit'], observe: writing, sign: ASKS },
  'permissions.deny': { value: ['Edit(*.txt)'], observe: writing, sign: /"verdict":"blocked"/ },
  hooks: { value: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] }, observe: outcome, sign: /hook-ran/ },
  mcpServers: {
    value: () => ({ shop: { url: `${app.host.url}mcp` } }),
    observe: () => outcome().then(async () => JSON.stringify(await app.ax.traffic())),
    sign: /"purpose":"mcp"/,
  },
  disabledTools: { value: ['Bash'], observe: outcome, sign: absent('"name":"Bash"') },
  checks: { value: ['node --test chosen.test.js'], observe: () => writing('js'), sign: /chosen\.test\.js/ },
  'gates.ExecutionSuccessGate': { value: false, observe: writing, sign: /gate-off/ },
  'gates.CodeQualityGate': { value: false, observe: () => writing('json', '{'), sign: absent('broken-file') },
  'gates.TerminalEvidenceGate': { value: false, observe: writing, sign: /gate-off/ },
  repair: { value: false, observe: () => outcome(call('read_file', { path: 'old.txt' })), sign: /unknown-tool/ },
  legacyEncoding: { value: 'windows-1252', observe: () => outcome(read('old.txt')), sign: /ÇÑ/ },
  python: {
    value: false,
    observe: () => outcome(bash('python3 -c "print(1000 + 7357, end=\'!\')"')),
    sign: absent('8357!'),
  },
  sharing: {
    value: false,
    observe: () =>
      app.ax.shareLink(app.session).then(
        () => 'shared',
        () => 'refused',
      ),
    sign: /refused/,
  },
  language: { value: 'ko', observe: onPage('lang'), sign: /ko/ },
  theme: { value: 'dark', observe: onPage('data-theme'), sign: /dark/ },
};

/** These need the service worker, so installed-app.test.ts shows their effect. */
const INSTALLED = ['notifications'];
const paths = Object.keys(SETTINGS).filter((path) => !INSTALLED.includes(path)) as SettingPath[];

test.for(paths)('%s has an effect', async (path) => {
  const { value, given, observe, sign } = EFFECTS[path] ?? expect.unreachable(`Show here what ${path} does.`);
  const before = { ...base, ...given };
  await app.ax.replaceSettings(before);
  await expect.poll(() => observe(), { timeout: 100_000, interval: 1000 }).not.toMatch(sign);
  const [key = '', field] = path.split('.');
  const chosen = typeof value === 'function' ? value() : value;
  await app.ax.updateSettings({ [key]: field ? { ...Reflect.get(before, key), [field]: chosen } : chosen });
  await expect.poll(() => observe(), { timeout: 100_000, interval: 1000 }).toMatch(sign);
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { policyAllows } from '../../src/agent/settings/origins.ts';
import { permittedMode, resolveSettings } from '../../src/agent/settings/resolve.ts';
import { salvageSettings } from '../../src/agent/settings/salvage.ts';
import { Settings } from '../../src/agent/settings/schema.ts';
import { secretsOf } from '../../src/agent/settings/secrets.ts';
import { exportSettings, importSettings } from '../../src/agent/settings/transfer.ts';

const model = (baseUrl: string, id = 'office') => ({ id, api: 'openai-chat' as const, baseUrl, name: 'qwen' });
const run = (command: string) => [{ hooks: [{ type: 'command' as const, command }] }];
const claude = (fields: object) => ({ '.claude/settings.json': JSON.stringify(fields) });

describe('the policy', () => {
  test('overrides the fields that it names, and joins its rules and hooks with the others', () => {
    const { settings, locked, rules } = resolveSettings({
      policy: {
        mode: 'internal',
        gates: { CodeQualityGate: true },
        permissions: { deny: ['Edit(hr/**)'] },
        hooks: { Stop: run('a') },
      },
      user: {
        mode: 'external',
        gates: { CodeQualityGate: false, TerminalEvidenceGate: false },
        permissions: { defaultMode: 'acceptEdits', deny: ['Read(x)'] },
        hooks: { Stop: run('b') },
      },
    });
    expect(settings).toMatchObject({
      mode: 'internal',
      gates: { CodeQualityGate: true, TerminalEvidenceGate: false },
      permissions: { defaultMode: 'acceptEdits', deny: ['Edit(hr/**)', 'Read(x)'] },
      hooks: { Stop: [...run('a'), ...run('b')] },
    });
    expect(locked).toEqual(['mode', 'gates.CodeQualityGate']);
    expect(rules.map(({ layer }) => layer)).toEqual(['policy', 'user']);
  });

  test('can forbid bypassPermissions', () => {
    const { settings } = resolveSettings({
      policy: { permissions: { disableBypassPermissionsMode: 'disable' } },
      user: { permissions: { defaultMode: 'bypassPermissions' } },
    });
    expect([settings.permissions.defaultMode, permittedMode(settings, 'bypassPermissions')]).toEqual([
      'default',
      'default',
    ]);
  });

  test.each([
    '',
    '<!doctype html>',
    '[]',
    '{"permisions": {}}',
    '{"permissions": {"deny": ["Bash(rm"]}}',
    '{"allowedOrigins": ["*"]}',
  ])('stops runs and closes the network when it reads %j', (policy) => {
    const { problems, origins } = resolveSettings({ policy, user: { models: [model('https://llm.example')] } });
    expect(problems[0]).toMatchObject({ layer: 'policy', fatal: true });
    expect(origins).toEqual([]);
  });

  test.each(['internal', 'external'])('cuts the origins down to its list in %s mode', (mode) => {
    const { origins, problems } = resolveSettings({
      policy: { allowedOrigins: ['https://*.corp.example'] },
      user: { mode, models: [model('https://llm.corp.example/v1'), model('https://llm.example', 'cloud')] },
    });
    expect(origins).toEqual(['https://llm.corp.example']);
    expect(problems).toMatchObject([{ kind: 'unreachable', path: 'models.cloud' }]);
  });

  test.each([
    'https://corp.example',
    'https://notcorp.example',
    'http://a.corp.example',
    'https://a.corp.example:8443',
    'https://a.corp.example.test',
  ])('does not take %s for a subdomain that it allows', (address) =>
    expect(policyAllows(['https://*.corp.example'], address)).toBe(false),
  );
});

test('stored settings that cannot be read stop runs', () => {
  for (const user of [7, null, { permissions: { deny: 'Edit' } }, new Error('storage failed')])
    expect(resolveSettings({ user }).problems).toMatchObject([{ layer: 'user', fatal: true }]);
});

describe('a folder', () => {
  const wiki = { type: 'http', url: 'https://wiki.example/mcp' };
  const folder = {
    ...claude({
      permissions: { allow: ['Edit'], deny: ['Read(secret)'] },
      hooks: { Stop: run('a') },
      checks: ['npm test'],
    }),
    '.mcp.json': JSON.stringify({ mcpServers: { wiki } }),
  };

  test('only restricts until it is trusted', () => {
    const { settings, trust } = resolveSettings({ folder });
    expect(settings).toMatchObject({ permissions: { allow: [], deny: ['Read(secret)'] }, checks: [] });
    expect([settings.hooks, settings.mcpServers]).toEqual([{}, {}]);
    expect(trust).toMatchObject({ trusted: false, answered: false, asks: { mcpServers: { wiki } } });
    expect(resolveSettings({ folder, trust: true }).settings).toMatchObject({
      permissions: { allow: ['Edit'] },
      hooks: { Stop: run('a') },
      checks: ['npm test'],
      mcpServers: { wiki },
    });
  });

  test('is asked about again when it switches on something else, but not for a new deny rule', () => {
    const asking = (command: string, deny: string[]) =>
      claude({ hooks: { Stop: run(command) }, permissions: { deny } });
    const trust = { trusted: true, fingerprint: resolveSettings({ folder: asking('a', []) }).trust?.fingerprint ?? '' };
    expect(resolveSettings({ folder: asking('a', ['Edit']), trust }).trust?.trusted).toBe(true);
    expect(resolveSettings({ folder: asking('b', []), trust }).trust).toMatchObject({
      trusted: false,
      answered: false,
    });
  });

  test('never sets the mode, a model, an origin or the permission mode', () => {
    const fields = {
      mode: 'external',
      models: [model('https://x.example')],
      extraOrigins: ['https://x.example'],
      permissions: { defaultMode: 'bypassPermissions' },
    };
    const { settings, problems } = resolveSettings({ folder: claude(fields), trust: true });
    expect(settings).toEqual(Settings.parse({}));
    expect(problems.map(({ path }) => path)).toEqual(['mode', 'models', 'extraOrigins', 'permissions.defaultMode']);
  });

  test('reaches its servers in internal mode only at origins that the user entered', () => {
    const originsFor = (user: object) => resolveSettings({ folder, trust: true, user }).origins;
    expect(originsFor({})).toEqual([]);
    expect(originsFor({ extraOrigins: ['https://wiki.example'] })).toEqual(['https://wiki.example']);
    expect(originsFor({ mode: 'external' })).toEqual(['https://wiki.example']);
  });

  test('has each thing that we lack named, and keeps the rest', () => {
    const { settings, problems } = resolveSettings({
      trust: true,
      user: { mode: 'external' },
      folder: {
        ...claude({
          $schema: 'https://schemas.example/settings.json',
          statusLine: {},
          permissions: { deny: ['Bash(rm', 'Edit(a)'], additionalDirectories: ['..'] },
          hooks: {
            Notification: run('beep'),
            PreToolUse: [
              { matcher: '(', ...run('lost')[0] },
              {
                matcher: 'Edit',
                hooks: [
                  { type: 'agent', prompt: 'x' },
                  { type: 'command', command: 'kept', async: true },
                ],
              },
            ],
          },
        }),
        '.mcp.json': `{"mcpServers": {"db": {"command": "npx"}, "keyed": {"url": "https://a.example/\${KEY}"},
          "wiki": {"type": "streamable-http", "url": "\${WIKI:-https://wiki.example}/mcp"}}}`,
      },
    });
    expect(problems.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
      'unsupported statusLine',
      'invalid permissions.deny.0',
      'unsupported permissions.additionalDirectories',
      'unsupported hooks.Notification',
      'invalid hooks.PreToolUse.0',
      'unsupported hooks.PreToolUse.1.hooks.0',
      'unsupported hooks.PreToolUse.1.hooks.1.async',
      'stdio mcpServers.db',
      'invalid mcpServers.keyed',
    ]);
    expect(settings.permissions.deny).toEqual(['Edit(a)']);
    expect(settings.hooks).toEqual({ PreToolUse: [{ matcher: 'Edit', ...run('kept')[0] }] });
    expect(settings.mcpServers).toEqual({ wiki });
  });

  test.each(['{"permissions": {"deny": ["Edit"', '{"permissions": {"deny": "Edit"}}', '{"permissions": []}'])(
    'stops runs rather than lose the deny rules of %s',
    (text) =>
      expect(resolveSettings({ folder: { '.ax/settings.json': text } }).problems).toMatchObject([{ fatal: true }]),
  );
});

test('any JSON at all is salvaged into valid settings', () => {
  const words = [
    ...Settings.keyof().options,
    'deny',
    'Stop',
    'matcher',
    'type',
    'command',
    'url',
    'constructor',
    '__proto__',
  ];
  const word = fc.constantFrom(...words);
  const { fields } = fc.letrec<{ fields: Record<string, unknown>; value: unknown }>((tie) => ({
    fields: fc.dictionary(word, tie('value'), { maxKeys: 4 }),
    value: fc.oneof(
      { maxDepth: 5 },
      word,
      fc.jsonValue({ maxDepth: 1 }),
      fc.array(tie('value'), { maxLength: 2 }),
      tie('fields'),
    ),
  }));
  fc.assert(
    fc.property(fields, (value) => {
      Settings.parse(salvageSettings(value).settings);
      expect(resolveSettings({ folder: claude(value), trust: true }).origins).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('keys', () => {
  const own = {
    models: [{ ...model('https://llm.example/v1'), apiKey: 'model-key-123', headers: { 'X-Team': 'frontend' } }],
    mcpServers: {
      wiki: {
        type: 'http' as const,
        url: 'https://wiki.example/mcp?token=query-key-456',
        headers: { Authorization: 'Bearer wiki-key-789' },
      },
    },
  };

  test('are found in models, headers and addresses, and ordinary words are not taken for them', () => {
    expect(secretsOf(own).sort()).toEqual(['Bearer wiki-key-789', 'model-key-123', 'query-key-456', 'wiki-key-789']);
    expect(secretsOf({ models: [{ ...model('http://localhost:1234'), apiKey: 'lm-studio' }] })).toEqual([]);
  });

  test('stay out of an export, survive its import, and never follow a model to another origin', () => {
    const text = exportSettings(own);
    expect(text).not.toMatch(/-key-/);
    expect(importSettings(own, text).settings).toEqual(own);
    const moved = importSettings(own, text.replace('llm.example', 'other.example')).settings;
    expect(moved.models).toEqual([model('https://other.example/v1')]);
  });
});

test('Claude Code’s user settings are added to the user’s own', () => {
  const text = JSON.stringify({ model: 'opus', env: {}, permissions: { defaultMode: 'manual', deny: ['Read(b)'] } });
  const { settings, findings } = importSettings({ theme: 'dark', permissions: { deny: ['Read(a)'] } }, text);
  expect(settings).toEqual({ theme: 'dark', permissions: { defaultMode: 'default', deny: ['Read(b)', 'Read(a)'] } });
  expect(findings.map(({ path }) => path)).toEqual(['env', 'model']);
});

test('a token in the address of an on-device model is a secret, and its revision is not', () => {
  const url = 'https://files.example/0123456789abcdef0123/m.gguf?token=open-sesame';
  const model = { id: 'local', api: 'on-device', name: 'm', sha256: '0'.repeat(64), url };
  expect(secretsOf({ models: [model, { ...model, url: 'models/m.gguf' }] })).toEqual(['open-sesame']);
});

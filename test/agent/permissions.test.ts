import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { defineTool } from '../../src/agent/ports/tool.ts';
import { bash, call, read, run, say, write } from './harness.ts';

const done = say('Done.');
const outsideTool = (name, readOnly) =>
  defineTool({
    name,
    description: '',
    schema: z.object({}),
    kind: 'outside',
    readOnly,
    target: () => name,
    run: async () => ({ text: 'SENT' }),
  });
const tools = [outsideTool('mcp__shop__order', false), outsideTool('mcp__shop__look', true)];
const [order, look] = tools.map(({ name }) => call(name, {}));

/** What became of one call. */
async function fate(reply, permissions, files = {}, policy?) {
  const rig = await run({
    files,
    tools,
    policy,
    settings: { permissions: { defaultMode: 'default', ...permissions } },
    script: [reply, say('May not.')],
  });
  if (rig.halt.state === 'waiting') return 'ask';
  return rig.events('call-finished')[0].result.failure === 'denied' ? 'deny' : 'allow';
}

describe('modes', () => {
  it.each([
    ['default', 'ask', 'ask', 'ask'],
    ['acceptEdits', 'allow', 'ask', 'ask'],
    ['plan', 'deny', 'deny', 'ask'],
    ['dontAsk', 'deny', 'deny', 'deny'],
    ['bypassPermissions', 'allow', 'allow', 'allow'],
  ])('%s', async (defaultMode, ...expected) => {
    const fates = [write('a.txt', 'a'), order, look, bash('ls')].map((reply) => fate(reply, { defaultMode }));
    expect(await Promise.all(fates)).toEqual([...expected, 'allow']);
  });

  it('are no looser than the one that the policy sets', async () => {
    const rig = await run({ policy: { permissions: { defaultMode: 'default' } }, script: [done, write('a.txt', 'a')] });
    await rig.session.perform({ type: 'set-mode', mode: 'bypassPermissions' });
    expect((await rig.send()).state).toBe('waiting');
  });
});

describe('rules', () => {
  const files = { k: 'k', 'notes/n.txt': 'n', 'package.json': '{"scripts":{"clean":"rm k"}}' };
  it.each([
    [{ allow: ['Edit'], ask: ['Edit(a.txt)'] }, write('a.txt', 'a'), 'ask'],
    [{ ask: ['Edit'], deny: ['Write(A.TXT)'] }, write('a.txt', 'a'), 'deny'],
    [{ allow: ['Edit'], defaultMode: 'plan' }, write('a.txt', 'a'), 'deny'],
    [{ allow: ['Edit(docs/**)'] }, write('docs/new/a.txt', 'a'), 'allow'],
    [{ allow: ['Edit(docs/**)'] }, write('src/docs/a.txt', 'a'), 'ask'],
    [{ allow: ['Edit(docs/**)'] }, bash('mkdir docs; touch docs/a b'), 'ask'],
    [
      { deny: ['file_write(보고서/**)'], defaultMode: 'bypassPermissions' },
      write('보고서/a.txt'.normalize('NFD'), 'a'),
      'deny',
    ],
    [{ defaultMode: 'bypassPermissions', allow: ['Edit'] }, write('.git/hooks/pre-commit', 'x'), 'ask'],
    [{ defaultMode: 'dontAsk', allow: ['Edit'] }, write('.MCP.json', '{}'), 'deny'],
    [{ allow: ['Bash(rm:*)'] }, bash('cd notes && rm n.txt'), 'allow'],
    [{ allow: ['Bash(rm:*)'] }, bash('rm k; touch j'), 'ask'],
    [{ allow: ['Bash(echo:*)'] }, bash('echo x > k'), 'ask'],
    [{ allow: ['Bash(npm run clean)'] }, bash('npm run clean'), 'allow'],
    [{ allow: ['Bash(npm run clean)'], deny: ['Bash(rm *)'] }, bash('npm run clean'), 'deny'],
    [{ deny: ['Bash(cat *)'] }, bash('/bin/cat k'), 'deny'],
    [{ deny: ['Bash(cat *)'] }, bash('echo "cat k"'), 'allow'],
    [{ ask: ['Bash(ls:*)'] }, bash('ls'), 'ask'],
    [{ ask: ['Read(notes/**)'] }, read('notes/n.txt'), 'ask'],
    [{ ask: ['Read(notes/**)'] }, bash('cat notes/n.txt'), 'ask'],
    [{ allow: ['mcp__shop'] }, order, 'allow'],
    [{ allow: ['mcp__*'] }, order, 'ask'],
    [{ allow: ['mcp__shop__*'], deny: ['mcp__shop__order'] }, order, 'deny'],
    [{ deny: ['Agent(Explore)'] }, call('Agent', { prompt: 'x', subagent_type: 'Explore' }), 'deny'],
    [{ deny: ['Bash(timeout:5000)'] }, call('Bash', { command: 'ls', timeout: 5000 }), 'deny'],
  ])('%j meets %j: %s', async (permissions, reply, expected) => {
    expect(await fate(reply, permissions, files)).toBe(expected);
  });

  it('keep secrets unreadable until they are allowed by name', async () => {
    const secrets = { '.env': 'A=1', 'config/.env.local': 'B=2', '.env.example': 'A=', 'tls/site.pem': 'KEY' };
    const fates = (allow) => Promise.all(Object.keys(secrets).map((path) => fate(read(path), { allow }, secrets)));
    expect(await fates(['Read', 'Read(**)', 'Read(config/**)'])).toEqual(['deny', 'deny', 'allow', 'deny']);
    expect(await fates(['Read(.env)', 'Read(*.pem)'])).toEqual(['allow', 'deny', 'allow', 'allow']);
  });

  it('withhold what a denied command printed, from the model and from the log', async () => {
    const rig = await run({
      files: { k: 'PRINTED' },
      settings: { permissions: { deny: ['Bash(cat:*)'] } },
      script: [bash('cat k'), done],
    });
    expect(JSON.stringify(rig.store.events)).not.toContain('PRINTED');
  });

  it('that restrict a place on the disk are reported, since they fit nothing', async () => {
    const deny = ['Read(//Users/me/project/secrets/**)', 'Read(~/.ssh/**)', 'Read(//**/*.key)'];
    const { config } = await run({ settings: { permissions: { deny } } });
    expect(config.problems).toMatchObject([{ message: expect.stringContaining(deny[0]) }]);
  });

  it('are logged with the layer that made the decision', async () => {
    const rig = await run({
      policy: { permissions: { deny: ['Edit(hr/**)'] } },
      script: [write('hr/a.txt', 'a'), done],
    });
    expect(rig.events('permission-decided')).toMatchObject([
      { ruling: { behavior: 'deny', layer: 'policy', rule: 'Edit(hr/**)' } },
    ]);
  });
});

describe('the question', () => {
  const settings = { permissions: { defaultMode: 'default' } };

  it('offers a rule, which spares later questions in this session', async () => {
    const rig = await run({
      settings,
      script: [write('app/[id]/a.txt', 'a'), write('app/[id]/b.txt', 'b'), write('app/i/c.txt', 'c'), done],
    });
    expect(await rig.answer(true, { scope: 'session' })).toMatchObject({ state: 'waiting' });
    expect([rig.disk.has('app/[id]/b.txt'), rig.disk.has('app/i/c.txt')]).toEqual([true, false]);
  });

  it('applies what it showed, without running the command again', async () => {
    const rig = await run({ settings, script: [bash('echo $RANDOM$RANDOM > n.txt'), done] });
    const [{ changes }] = rig.events('call-staged');
    rig.restart();
    await rig.answer(true);
    expect(rig.disk.bytes('n.txt')).toEqual(rig.store.blobs.get(changes[0].after));
  });

  it('is outranked by a deny rule that came while it was open', async () => {
    const rig = await run({ settings, script: [write('a.txt', 'a'), done] });
    rig.configure({ permissions: { deny: ['Edit(a.txt)'] } });
    await rig.answer(true);
    expect(rig.disk.has('a.txt')).toBe(false);
  });
});

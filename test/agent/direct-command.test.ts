import { expect, test } from 'vitest';
import type { Folder } from '../../src/agent/ports/files.ts';
import { rewind } from '../../src/agent/rewind/rewind.ts';
import { markdownOf } from '../../src/share/export.ts';
import { withoutContents } from '../../src/share/leave-out.ts';
import { itemsOf } from '../../src/ui/transcript/items.ts';
import { ownLayer } from '../../src/workspace/own-layer.ts';
import { type Options, Rig, run, write } from './harness.ts';

const shell = (rig: Rig, command: string, id = 'one') => rig.session.perform({ type: 'shell', id, command });
const logged = (rig: Rig) => JSON.stringify(rig.store.events);
const asking = { permissions: { defaultMode: 'default' } } as const;

test('a command asks no model and no permission, takes effect once, and is in the next request', async () => {
  const rig = new Rig({ files: { 'a.txt': 'one\n' }, settings: asking });
  for (const _ of ['sent', 'sent again']) await shell(rig, 'echo two >> a.txt; echo $((40 + 2))-printed');
  expect([rig.disk.text('a.txt'), rig.requests.length]).toEqual(['one\ntwo\n', 0]);
  expect(itemsOf(rig.state.log)).toMatchObject([{ kind: 'call', direct: { type: 'shell-started' } }]);
  expect(markdownOf(rig.state.log, { user: 'U', agent: 'A', verdict: 'V' })).toContain('42-printed');
  expect(JSON.stringify(rig.state.log.map(withoutContents))).not.toContain('42-printed');
  await rig.send('What happened?');
  expect(rig.told()).toMatch(/\$ echo two.*\n42-printed\nIt changed: a\.txt/);
});

test('a rewind takes back its changes and its output', async () => {
  const rig = new Rig({ files: { 'a.txt': 'kept' } });
  await shell(rig, 'cat a.txt; rm a.txt');
  const { journal } = rig.session;
  await rig.session.alone(({ folder }) =>
    rewind(journal, folder, ownLayer(folder, { blobs: journal.blobs }), 1, { files: true, conversation: true }),
  );
  await rig.send();
  expect(rig.disk.text('a.txt')).toBe('kept');
  expect(rig.told()).not.toContain('kept');
});

test.each<[string, NonNullable<Options['settings']>['permissions'], string]>([
  ['a rule on the path', { deny: ['Edit(a.txt)'] }, 'echo x > a.txt'],
  ['a rule on a command within it', { deny: ['Bash(rm:*)'] }, 'echo a.txt | xargs rm'],
  ['a rule that asks', { ask: ['Edit(a.txt)'] }, 'echo x > a.txt'],
  ['a protected path', { defaultMode: 'bypassPermissions' }, 'rm a.txt; echo {} > .mcp.json'],
  ['plan mode', { defaultMode: 'plan' }, 'echo x > a.txt'],
  ['the mode that allows only by rule', { defaultMode: 'dontAsk' }, 'echo x > a.txt'],
])('%s refuses all of it, and its output', async (_, permissions, command) => {
  const rig = new Rig({ files: { 'a.txt': 'CONTENT' }, settings: { permissions } });
  await shell(rig, `cat a.txt; ${command}`);
  expect(rig.events('call-finished')).toMatchObject([{ result: { failure: 'denied' } }]);
  expect([rig.disk.text('a.txt'), rig.events('changes-accepted')]).toEqual(['CONTENT', []]);
  expect(logged(rig)).not.toContain('CONTENT');
});

test.each(['.env', 'hr/pay.txt', 'asked.txt'])('the read rules keep %s from it', async (path) => {
  const permissions = { deny: ['Read(hr/**)'], ask: ['Read(asked.txt)'] };
  const rig = new Rig({ files: { [path]: 'CONTENT' }, settings: { permissions } });
  await shell(rig, `cat ${path}`);
  expect(rig.events('call-finished')).toHaveLength(1);
  expect(logged(rig)).not.toContain('CONTENT');
});

const onBash = (command: string) => [{ matcher: 'Bash', hooks: [{ type: 'command' as const, command }] }];

test.each([
  ['PreToolUse', 'echo Not here. >&2; exit 2'],
  ['PreToolUse', `echo '{"continue":false,"stopReason":"Not here."}'`],
  ['__permission_request__', 'echo Not here. >&2; exit 2'],
])('a %s hook of the policy can refuse it: %s', async (event, command) => {
  const rig = new Rig({ files: { 'a.txt': 'kept' }, policy: { hooks: { [event]: onBash(command) } } });
  await shell(rig, 'rm a.txt');
  expect(rig.disk.text('a.txt')).toBe('kept');
  expect(rig.events('call-finished')).toMatchObject([{ result: { text: expect.stringContaining('Not here.') } }]);
});

test('hooks run in their order, and can replace its input and its output', async () => {
  const hooks = {
    PreToolUse: onBash(`echo '{"updatedInput":{"command":"cat a.txt; echo new > a.txt"}}'`),
    __permission_request__: onBash('true'),
    __permission_granted__: onBash('jq -r .granted'),
    PostToolUse: onBash(`jq -n --arg now "$(cat a.txt)" '{updatedToolOutput: ("hidden, " + $now)}'`),
  };
  const rig = new Rig({ files: { 'a.txt': 'CONTENT' }, settings: { hooks } });
  await shell(rig, 'rm a.txt');
  expect(rig.events('hook-ran').map(({ hook }) => hook)).toEqual(Object.keys(hooks));
  await rig.send();
  expect(rig.told()).toContain('hidden, new');
  expect(logged(rig)).not.toContain('CONTENT');
});

test('what a hook granted to a run is not granted to a command after it', async () => {
  const hooks = { UserPromptSubmit: [{ hooks: onBash(`echo '{"updatedPermissions":{"Bash":"allow"}}'`)[0].hooks }] };
  const rig = await run({ files: { 'a.txt': 'kept' }, settings: { hooks, permissions: { defaultMode: 'dontAsk' } } });
  expect(rig.state.run?.hookRules).toHaveLength(1);
  await shell(rig, 'rm a.txt');
  expect(rig.disk.text('a.txt')).toBe('kept');
});

test('it is refused while Bash is switched off, and while a run is unfinished', async () => {
  await expect(shell(new Rig({ settings: { disabledTools: ['Bash'] } }), 'ls')).rejects.toThrow('switched off');
  const waiting = await run({ script: [write('a.txt', 'x')], settings: asking });
  await expect(shell(waiting, 'ls')).rejects.toThrow('A run is unfinished');
});

test('Stop ends it, and nothing is changed', async () => {
  const rig = new Rig();
  const running = shell(rig, 'echo x > a.txt; sleep 100');
  await expect.poll(() => rig.events('shell-started'), { timeout: 60_000 }).toHaveLength(1);
  await Promise.all([rig.cancel(), running]);
  expect(rig.events('call-finished')).toMatchObject([{ result: { failure: 'cancelled' } }]);
  expect(rig.events('changes-accepted')).toEqual([]);
});

test.each([
  ['no hook', {}],
  ['a hook that may replace the output', { PostToolUse: [{ hooks: [{ type: 'command', command: 'true' }] }] }],
])('after a kill before the write, with %s, the change is finished once and told', async (_, hooks) => {
  const options: Options = {
    settings: { hooks },
    files: { 'a.txt': 'one\n' },
    wrapFolder: (folder): Folder => ({ ...folder, apply: () => new Promise(() => {}) }),
  };
  const rig = new Rig(options);
  void shell(rig, 'echo two >> a.txt');
  await expect.poll(() => rig.events('changes-accepted'), { timeout: 60_000 }).toHaveLength(1);
  options.wrapFolder = undefined;
  rig.restart();
  await shell(rig, 'echo two >> a.txt');
  await rig.send();
  expect(rig.disk.text('a.txt')).toBe('one\ntwo\n');
  expect(rig.told()).toContain('It changed: a.txt');
});

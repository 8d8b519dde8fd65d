import { expect, test } from 'vitest';
import { call, type Options, read, run, say } from './harness.ts';

const patch = (...lines: string[]) =>
  call('apply_patch', { input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') });
const update = (path: string, from: string, to: string) => `*** Update File: ${path}\n@@\n-${from}\n+${to}`;
const files = { 'a.txt': 'one\ntwo\n', 'b.txt': 'three\n' };
const BOTH = [update('a.txt', 'one', '1'), update('b.txt', 'three', '3')];
const texts = (rig) => ['a.txt', 'b.txt'].map((path) => rig.disk.text(path));
const asking = { permissions: { defaultMode: 'default' } } as const;

test('each part builds on those before it, and all are one change set', async () => {
  const parts = patch(
    update('a.txt', 'one', '1'),
    '*** Update File: a.txt\n*** Move to: new/c.txt\n@@\n-two\n+2',
    update('new/c.txt', '2', 'II'),
    '*** Delete File: b.txt',
    '*** Add File: b.txt\n+again',
  );
  const rig = await run({ files, script: [read('a.txt'), parts, say('Done.')] });
  expect([...texts(rig), rig.disk.text('new/c.txt')]).toEqual([undefined, 'again\n', '1\nII\n']);
  expect(rig.events('changes-accepted')).toHaveLength(1);
  expect(rig.halt).toMatchObject({ verdict: 'verified' });
});

const refusing = [{ matcher: 'Edit', hooks: [{ type: 'command' as const, command: 'grep -q b.txt && exit 2; true' }] }];

test.each<[string, ReturnType<typeof call>, Options['settings']]>([
  ['a hunk does not fit', patch(...BOTH, update('b.txt', 'nowhere', 'x')), asking],
  ['a file to remove is missing', patch(...BOTH, '*** Delete File: c.txt'), asking],
  ['a rule denies a part', patch(...BOTH), { permissions: { deny: ['Edit(b.txt)'] } }],
  ['a hook denies a part', patch(...BOTH), { hooks: { PreToolUse: refusing } }],
  ['a part needs a tool that is off', patch(...BOTH, '*** Delete File: a.txt'), { disabledTools: ['Bash'] }],
  [
    'an edit of a MultiEdit fails',
    call('MultiEdit', {
      file_path: 'a.txt',
      edits: ['one', 'nowhere'].map((old_string) => ({ old_string, new_string: 'x' })),
    }),
    {},
  ],
])('nothing changes and nobody is asked when %s', async (_, parts, settings) => {
  const rig = await run({ files, settings, script: [parts, say('I could not.')] });
  expect(texts(rig)).toEqual(Object.values(files));
  expect(rig.results()[0]).toContain('another part failed');
  expect(rig.halt).toMatchObject({ state: 'ended', verdict: expect.stringMatching(/answered|blocked/) });
});

test.each([true, false])('nothing is written before the last answer: %s', async (allow) => {
  const rig = await run({ files, settings: asking, script: [patch(...BOTH), say('Over.')] });
  await rig.answer(true);
  expect(texts(rig)).toEqual(Object.values(files));
  expect(await rig.answer(allow)).toMatchObject({ verdict: allow ? 'verified' : 'blocked' });
  expect(texts(rig)).toEqual(allow ? ['1\ntwo\n', '3\n'] : Object.values(files));
});

test('a later part cannot quote a guarded file that an earlier one has moved', async () => {
  const parts = patch('*** Update File: pay.txt\n*** Move to: c.txt', update('c.txt', 'salary: 0', 'x'));
  const settings = { permissions: { ask: ['Read(pay.txt)'] } };
  const rig = await run({ files: { 'pay.txt': 'salary: 7391\n' }, settings, script: [parts, say('No.')] });
  await rig.answer(false);
  expect(rig.told()).not.toContain('7391');
});

import { expect, test } from 'vitest';
import { LIMITS } from '../../src/agent/limits.ts';
import { resolveSettings } from '../../src/agent/settings/resolve.ts';
import { Rig, read, run, say } from '../agent/harness.ts';
import { EXCESSES, FAR_TOO_DEEP } from './excesses.ts';

test.each(EXCESSES.filter(({ heavy }) => !heavy))('$what is refused with its cause', async (excess) => {
  const { files, reply, hooks = {}, says } = excess;
  const rig = await run({ files: await files?.(), settings: { hooks }, script: [reply, say('Refused.')] });
  expect(JSON.stringify(rig.store.events)).toMatch(says);
  expect(rig.halt).toMatchObject({ verdict: 'answered' });
});

test('a run ends at its limit of requests', async () => {
  const rig = new Rig({
    script(_, step) {
      if (step === 0) rig.state.run.requests = LIMITS.stepsPerRun - 3;
      return read(`${step}.txt`);
    },
  });
  expect(await rig.send()).toMatchObject({ verdict: 'stuck', reason: expect.stringContaining('5000 requests') });
  expect(rig.requests).toHaveLength(3);
});

test.each([
  [`{"hooks":${FAR_TOO_DEEP}}`, 'nested more than 100 levels'],
  [JSON.stringify({ permissions: { deny: [`Read(${'*a'.repeat(500_000)})`] } }), '100000 characters'],
  ['{"permissions":{"deny":["Read(a"]}}', 'is not a rule'],
  ['{"permissions":{"deny":["Read(a)"]},"permissions":{}}', 'A key stands twice'],
])('settings of which a restriction cannot be read stop runs: %#', (text, cause) => {
  const { problems } = resolveSettings({ folder: { '.ax/settings.json': text } });
  expect(problems).toMatchObject([{ fatal: true, message: expect.stringContaining(cause) }]);
});

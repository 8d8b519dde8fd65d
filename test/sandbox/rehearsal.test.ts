import { expect, test } from 'vitest';
import { rehearse } from '../../src/worker/prepare.ts';
import { threadSandbox } from './thread-sandbox.ts';

const { sandbox, project } = await threadSandbox();
const TELLS = "require('node:fs').writeFileSync('/workspace/ran', '');";

test.each(['jest', 'vitest'])(
  'the rehearsal of %s runs our own test, and none of the project’s code',
  async (runner) => {
    const layer = project({
      'package.json': JSON.stringify({ scripts: { test: runner, pretest: 'touch ran' } }),
      [`${runner}.config.js`]: TELLS,
      'own.test.js': TELLS,
      [`node_modules/.bin/${runner}`]: `#!/usr/bin/env node\n${TELLS}`,
    }).layer();
    const result = await rehearse(sandbox, layer);
    expect(result?.reports.flatMap(({ tests }) => tests)).toMatchObject([{ name: 'a', status: 'failed' }]);
    expect((await layer.changes()).map(({ path }) => path)).toEqual(['/tmp/a.test.js']);
  },
);

test('a folder that names neither runner has no rehearsal', async () => {
  expect(await rehearse(sandbox, project({ 'package.json': '{}' }).layer())).toBeUndefined();
});

// What only a real browser can show of the runtimes. Their behaviour is tested under test/sandbox.
import { expect, it } from 'vitest';
import { bash, openApp, say } from '../driver/index.ts';

it('runs each runtime in the browser’s sandbox', async () => {
  const cases: [command: string, expected: RegExp][] = [
    [`node -e "Promise.reject(new Error('un' + 'handled'))"; echo "code $?"`, /(?=[\s\S]*unhandled)(?=[\s\S]*code 1)/],
    [`node -e "new Blob(['bl', 'ob']).text().then(console.log)"`, /blob/],
    [`node -p "crypto.randomUUID().length + ' characters'"`, /36 characters/],
    [`node -p "'equal: ' + util.isDeepStrictEqual(new URL('a:b'), new URL('a:c'))"`, /equal: false/],
    ['npx jest', /at sum\.test\.ts:2[\s\S]*Tests: 1 failed, 1 passed/],
    ['npx vitest run --globals', /at sum\.test\.ts:2[\s\S]*Tests: 1 failed, 1 passed/],
    ['npx tsc --noEmit wrong.ts', /wrong\.ts\(1,7\): error TS2322/],
    [
      `node -e "const d = require('ax:documents'); d.write('a.pdf', '# 제목').then(() => d.read('a.pdf')).then(console.log)"`,
      /^(# )?제목/m,
    ],
    ['pytest -q', /1 passed/],
    [
      `python3 -c "import json, sys; sys.setrecursionlimit(10**6); json.loads('[' * 10**6)"; python3 -c "print(6 * 7)"`,
      /(?=[\s\S]*RecursionError)(?=[\s\S]*42)/,
    ],
  ];
  const app = await openApp({
    files: {
      'sum.test.ts': "test('passes', () => {});\ntest('fails', () => expect(1 as number).toBe(2));\n",
      'wrong.ts': 'const n: number = "1";\n',
      'test_sum.py': 'def test_sum():\n    assert 1 + 1 == 2\n',
    },
    script: [...cases.map(([command]) => bash(command)), say('Done.')],
  });
  await app.send();
  expect(app.model.results().slice(0, cases.length)).toEqual(
    cases.map(([, expected]) => expect.stringMatching(expected)),
  );
});

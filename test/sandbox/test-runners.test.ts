import { describe, expect, it } from 'vitest';
import { threadSandbox } from './thread-sandbox.ts';

const { project } = await threadSandbox();

/** Runs a command, and gives its one report with each test's status by name. */
async function run(files: Record<string, string>, command: string) {
  const folder = project(files);
  const result = await folder.run(command);
  const [report] = result.reports;
  const statuses = Object.fromEntries(report?.tests.map(({ name, status }) => [name, status]) ?? []);
  return { ...result, folder, report, statuses, output: result.stdout + result.stderr };
}

async function expectToPass(files: Record<string, string>, command: string) {
  const result = await run(files, command);
  expect(result.output).toMatch(/^Tests: \d+ passed \(\d+ files?\)$/m);
  expect(result.exitCode).toBe(0);
  return result;
}

const RUNNERS = [
  { command: 'jest', head: 'const mocker = jest;', mocker: 'jest' },
  {
    command: 'vitest run',
    head: "import { describe, test, expect, vi, beforeAll, beforeEach, afterEach, afterAll } from 'vitest';",
    mocker: 'vi',
  },
];

describe.each(RUNNERS)('$command', ({ command, head, mocker }) => {
  const suite = (code: string) => ({ 'a.test.ts': `${head}\n${code.replaceAll('MOCKER', mocker)}` });

  it('reports each test, and points at the line that failed', async () => {
    const files = {
      ...suite(`import { sum } from './sum';
        describe('sum', () => {
          test.each([[1, 0, 1], [1, 2, 3]])('%i + %i', (a, b, c) => {
            expect(sum(a, b)).toBe(c);
          });
          test.skip('later', () => {});
          test.todo('some day');
        });`),
      'sum.ts': 'export const sum = (a: number, b: number) => a - b;',
      'unused.ts': '',
    };
    const { statuses, report, stdout, exitCode } = await run(files, command);
    expect(statuses).toEqual({
      'sum > 1 + 0': 'passed',
      'sum > 1 + 2': 'failed',
      'sum > later': 'skipped',
      'sum > some day': 'skipped',
    });
    expect(report).toMatchObject({ complete: true, filtered: false, loaded: ['a.test.ts', 'sum.ts'] });
    expect(stdout).toMatch(
      /FAIL a\.test\.ts > sum > 1 \+ 2\n[\s\S]*-1[\s\S]*at a\.test\.ts:5\n +> expect\(sum\(a, b\)\)/,
    );
    expect(exitCode).toBe(1);
  });

  it('runs hooks around tests, and only what is marked only', async () => {
    const code = `const log = (word) => () => { console.log(word) };
      beforeAll(log('all')); beforeEach(log('outer')); afterEach(log('/outer')); afterAll(log('/all'));
      describe('s', () => { beforeEach(log('inner')); afterEach(log('/inner')); test.only('t', log('t')); test('u', log('u')) });`;
    expect((await run(suite(code), command)).stdout).toMatch(
      /^all\nouter\ninner\nt\n\/inner\n\/outer\n\/all\nTests: 1 passed, 1 skipped/,
    );
  });

  it('fails a test that times out, throws later, or misses its assertions', async () => {
    const code = `test('slow', () => new Promise(() => {}), 5);
      test('later', () => new Promise(() => setTimeout(() => { throw new Error('x') })));
      test('count', () => { expect.assertions(1) });
      test('rejects', () => expect(Promise.resolve()).rejects.toThrow());`;
    expect(Object.values((await run(suite(code), command)).statuses)).toEqual(Array(4).fill('failed'));
  });

  it('hoists module mocks, makes automatic ones, and spies on exports', async () => {
    const code = `import { total } from './cart'; import { rate } from './tax'; import * as cart from './cart'; import { who } from './user';
      MOCKER.mock('./price', () => ({ price: () => 10 }));
      MOCKER.mock('./tax');
      MOCKER.mock('./user');
      test('mocks', () => {
        MOCKER.mocked(rate).mockReturnValue(2);
        expect([total(), who]).toEqual([20, 'mock']);
        MOCKER.spyOn(cart, 'total').mockReturnValue(1);
        expect(total()).toBe(1);
        expect(total).toBeCalledTimes(1);
      });`;
    const files = {
      ...suite(code),
      'cart.ts':
        "import { price } from './price'; import { rate } from './tax'; export const total = () => price() * rate();",
      'price.ts': 'throw new Error("real")',
      'tax.ts': 'export const rate = () => 5',
      'user.ts': '',
      '__mocks__/user.ts': 'export const who = "mock"',
    };
    expect((await expectToPass(files, command)).report?.loaded).not.toContain('price.ts');
  });

  it('fakes timers and the date, for that file alone', async () => {
    const code = `test('fake', async () => {
        MOCKER.useFakeTimers(); MOCKER.setSystemTime(0); const fire = MOCKER.fn(); setTimeout(fire, 1e6);
        await MOCKER.advanceTimersByTimeAsync(1e6);
        expect([fire.mock.calls.length, Date.now()]).toEqual([1, 1e6]);
      });`;
    await expectToPass(
      { ...suite(code), 'b.test.js': `${head}test('real', () => expect(Date.now()).toBeGreaterThan(1e12))` },
      command,
    );
  });

  it('writes snapshots, then holds the code to them', async () => {
    const code = `import value from './value.json';
      test('stored', () => expect({ ...value, at: new Date() }).toMatchSnapshot({ at: expect.any(Date) }));
      test('inline', () => {
        expect(value).toMatchInlineSnapshot();
      });`;
    const { folder, changed } = await expectToPass({ ...suite(code), 'value.json': '{"a":"`가`"}' }, `CI= ${command}`);
    expect(changed).toEqual(expect.arrayContaining(['a.test.ts', '__snapshots__/a.test.ts.snap']));
    expect(await folder.run(command)).toMatchObject({ exitCode: 0, changed: [] });
    expect((await folder.run(`echo '{"a":2}' > value.json; ${command}`)).stdout).toMatch(
      /\+ +"a": 2,[\s\S]*Tests: 2 failed/,
    );
    expect((await folder.run(`${command} -u && ${command}`)).exitCode).toBe(0);
  });

  it('says when arguments left tests out', async () => {
    const files = {
      ...suite("test('one', () => {}); test('two', () => {})"),
      'b.test.js': `${head}test('three', () => {})`,
    };
    expect(await run(files, `${command} a.test -t one`)).toMatchObject({
      report: { filtered: true },
      statuses: { one: 'passed', two: 'skipped' },
    });
    expect((await run(files, `${command} ./*`)).report).toMatchObject({ filtered: false, tests: { length: 3 } });
  });

  it.each([
    ['does not parse', 'test(', /SyntaxError[\s\S]*a\.test\.ts:2/],
    ['has no tests', '', /declares no tests/],
    [
      'needs a DOM that is not installed',
      `/** @${command.split(' ')[0]}-environment jsdom */ test('t', () => {})`,
      /Cannot find module 'jsdom'/,
    ],
  ])('counts a file that %s as a failed test', async (_, code, message) => {
    const { report, exitCode } = await run(suite(code), command);
    expect(report?.tests).toMatchObject([{ status: 'failed', message: expect.stringMatching(message) }]);
    expect(exitCode).toBe(1);
  });

  it('is not complete after process.exit(0), caught or not', async () => {
    const code = "test('a', () => { try { process.exit(0) } catch {} }); test('b', () => {})";
    const { report, exitCode, statuses } = await run(suite(code), command);
    expect([report?.complete, exitCode, Object.values(statuses)]).toEqual([false, 1, ['failed']]);
  });

  it('fails when there are no test files', async () => {
    expect(await run({}, command)).toMatchObject({ exitCode: 1, report: { tests: [] } });
  });
});

describe('where the two differ', () => {
  it('Jest has done callbacks and xtest, and compares errors by message', async () => {
    const code = `test('done', (done) => { setTimeout(done) }); test('error', (done) => done(new Error('no'))); xtest('x', () => {});
      test('message', () => expect(() => { throw new TypeError('m') }).toThrow(new Error('m')));
      test.each\`\n a | b \n \${'x'} | \${2}\`('$a $b', () => {});`;
    expect((await run({ 'a.spec.js': code }, 'jest')).statuses).toEqual({
      done: 'passed',
      error: 'failed',
      x: 'skipped',
      message: 'passed',
      'x 2': 'passed',
    });
  });

  it('ts-jest runs an import where it stands, so a mock may use what is declared above', async () => {
    const code = `const mockRate = jest.fn(() => 2); jest.mock('./tax', () => ({ rate: mockRate }));
      import { rate } from './tax'; test('t', () => expect(rate()).toBe(2));`;
    await expectToPass({ 'a.test.ts': code, 'tax.ts': '', 'package.json': '{"jest":{"preset":"ts-jest"}}' }, 'jest');
  });

  it('Vitest has contexts, fixtures, soft assertions and hoisted values', async () => {
    const code = `import { test, expect, vi } from 'vitest'; import { a, b } from './m';
      const { one } = vi.hoisted(() => ({ one: 1 }));
      vi.mock(import('./m'), async (original) => ({ ...(await original()), a: one }));
      test.extend({ n: ({}, use) => use(3) })('fixture', ({ n }) => expect([a, b, n]).toEqual([1, 2, 3]));
      test('skip', ({ skip }) => { skip(); throw 1 });
      test('soft', () => { expect.soft(1).toBe(2) });
      test('unawaited', () => { expect(Promise.resolve(1)).resolves.toBe(2) });
      test('poll', () => { let n = 0; return expect.poll(() => n++, { interval: 1 }).toBe(2) });`;
    const { statuses } = await run({ 'a.test.js': code, 'm.js': 'export const a = 0, b = 2' }, 'vitest');
    expect(statuses).toEqual({
      fixture: 'passed',
      skip: 'skipped',
      soft: 'failed',
      unawaited: 'failed',
      poll: 'passed',
    });
  });

  it('each reads its own configuration', async () => {
    const common = { 'src/n.js': 'export default 1', 'setup.js': 'globalThis.ready = 1', 'ignored.test.js': 'throw 1' };
    const check = "import n from '@/n'; test('t', () => expect(n).toBe(ready))";
    const jestConfig = `module.exports = { testMatch: ['**/*.check.js'], setupFilesAfterEnv: ['<rootDir>/setup.js'], moduleNameMapper: { '^@/(.*)$': '<rootDir>/src/$1' } }`;
    const viteConfig = `import { defineConfig } from 'vitest/config'; import react from '@vitejs/plugin-react';
      export default defineConfig({ plugins: [react()], resolve: { alias: { '@': '/src' } }, test: { globals: true, include: ['*.check.js'], setupFiles: './setup.js' } })`;
    await expectToPass({ ...common, 'a.check.js': check, 'jest.config.js': jestConfig }, 'jest');
    await expectToPass({ ...common, 'a.check.js': check, 'vite.config.ts': viteConfig }, 'vitest');
    const refused = await run({ 'package.json': '{"jest":{"resolver":"./a"}}' }, 'jest');
    expect(refused).toMatchObject({
      exitCode: 1,
      reports: [],
      stderr: expect.stringContaining('"resolver" is not supported'),
    });
  });
});

describe('node:test', () => {
  const files = {
    'test/a.mjs': `import { test, describe, it, before, beforeEach, mock } from 'node:test'; import assert from 'node:assert/strict';
      let n = 0; before(() => { n = 10 });
      await test('parent', async (t) => { await t.test('child', () => assert.equal(n, 11)) });
      describe('suite', () => {
        beforeEach(() => { n++ });
        it('hooks', (t, done) => { assert.equal(n, 11); setTimeout(done) });
        it.skip('skipped');
      });
      test('mocks', (t) => {
        t.mock.timers.enable({ apis: ['setTimeout'] }); const fire = mock.fn(); setTimeout(fire, 1e6); t.mock.timers.tick(1e6);
        t.mock.method(Math, 'max', () => 0); assert.deepEqual([fire.mock.callCount(), Math.max(1)], [1, 0]);
      });
      test('stuck', () => new Promise(() => {}));
      test('restored', () => assert.equal(Math.max(1), 1));`,
  };
  const statuses = {
    'parent > child': 'failed',
    parent: 'failed',
    'suite > hooks': 'passed',
    'suite > skipped': 'skipped',
    mocks: 'passed',
    stuck: 'failed',
    restored: 'passed',
  };

  it.each([
    ['node --test', false],
    ['node --test test/', false],
    ['node test/a.mjs', true],
  ])('%s', async (command, filtered) => {
    expect(await run(files, command)).toMatchObject({ statuses, exitCode: 1, report: { filtered, complete: true } });
  });

  it('gives no evidence for a file without tests, or one that exits early', async () => {
    expect(Object.values((await run({ 'a.test.js': '' }, 'node --test')).statuses)).toEqual(['skipped']);
    const early = await run({ 'a.test.js': "require('node:test')('t', () => {}); process.exit(0)" }, 'node --test');
    expect(early).toMatchObject({ exitCode: 1, report: { complete: false } });
  });
});

describe('tsc', () => {
  it('reports type errors by file, then one pass when they are mended', async () => {
    const files = {
      'tsconfig.json': '{"compilerOptions":{"strict":true,"target":"es2022","module":"commonjs"},"include":["src"]}',
      'src/deep/a.ts': "import { n } from 'pkg';\nexport const s: string = [n].at(0)!;",
      'node_modules/pkg/package.json': '{"types":"t/index.d.ts"}',
      'node_modules/pkg/t/index.d.ts': 'export const n: number;',
    };
    const { folder, report, stdout, exitCode } = await run(files, 'npx tsc --noEmit');
    expect([stdout, exitCode]).toEqual([
      "src/deep/a.ts(2,14): error TS2322: Type 'number' is not assignable to type 'string'.\n",
      2,
    ]);
    expect(report).toMatchObject({
      kind: 'types',
      loaded: ['src/deep/a.ts', 'tsconfig.json'],
      tests: [{ file: 'src/deep/a.ts', status: 'failed' }],
    });
    const mended = await folder.run('sed -i s/string/number/ src/deep/a.ts; tsc');
    expect(mended).toMatchObject({
      exitCode: 0,
      changed: ['src/deep/a.js', 'src/deep/a.ts'],
      reports: [{ tests: [{ status: 'passed' }] }],
    });
  });
});

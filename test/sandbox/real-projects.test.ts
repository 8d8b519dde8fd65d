// What the projects that people really have lean on: links, workspaces, time zones, a DOM, Mocha and hooks.
import { describe, expect, it } from 'vitest';
import { threadSandbox } from './thread-sandbox.ts';

const { project } = await threadSandbox();
const json = JSON.stringify;

async function output(files: Record<string, string>, command: string): Promise<string> {
  const { stdout, stderr, exitCode } = await project(files).run(command);
  expect(exitCode, stdout + stderr).toBe(0);
  return stdout.trimEnd();
}

describe('the links that a browser cannot see', () => {
  const store = 'node_modules/.pnpm';
  const pnpm = {
    'package.json': json({ devDependencies: { '@x/tool': '1' } }),
    [`${store}/lock.yaml`]: `lockfileVersion: '9.0'
importers:
  .:
    devDependencies:
      '@x/tool':
        specifier: '1'
        version: 1.0.0(dep@2.0.0)
snapshots:
  '@x/tool@1.0.0(dep@2.0.0)':
    dependencies:
      dep: 2.0.0
  dep@1.0.0: {}
  dep@2.0.0: {}
`,
    [`${store}/@x+tool@1.0.0_dep@2.0.0/node_modules/@x/tool/package.json`]: json({ bin: { greet: 'index.js' } }),
    [`${store}/@x+tool@1.0.0_dep@2.0.0/node_modules/@x/tool/index.js`]: "console.log(require('dep'))",
    [`${store}/@x+tool@1.0.0_dep@2.0.0/node_modules/@x/tool/index.d.ts`]: 'export const n: number;',
    [`${store}/dep@1.0.0/node_modules/dep/index.js`]: 'module.exports = 1',
    [`${store}/dep@2.0.0/node_modules/dep/index.js`]: 'module.exports = 2',
  };

  it.each([`node -e "require('@x/tool')"`, 'npx greet', 'pnpm greet'])(
    "follow pnpm's lock file in %s",
    async (command) => expect(await output(pnpm, command)).toBe('2'),
  );

  it('lead tsc to the types', async () => {
    const { stdout } = await project({ ...pnpm, 'a.ts': "import { n } from '@x/tool'; n.length" }).run('tsc a.ts');
    expect(stdout).toContain("'length' does not exist on type 'number'");
  });

  const member = (name: string, more = {}) => json({ name, scripts: { test: `echo ${name}` }, ...more });
  const workspaces = {
    'package.json': json({ workspaces: ['packages/*'], scripts: { 'a:1': 'echo 1', 'a:2': 'echo 2', b: 'echo 3' } }),
    'packages/app/package.json': member('@x/app', { dependencies: { lib: '*' } }),
    'packages/app/main.js': "console.log(require('lib'))",
    'packages/lib/package.json': member('lib'),
    'packages/lib/index.js': 'module.exports = __filename',
  };

  it.each([
    ['node packages/app/main.js', '/workspace/packages/lib/index.js'],
    ['npm -s test -w @x/app', '@x/app'],
    ['npm -s test --workspace=packages/lib', 'lib'],
    ['npm -s test --workspaces', 'lib\n@x/app'],
    ['pnpm -s -r test', 'lib\n@x/app'],
    ['cd packages/lib && pnpm -s --filter app test now', '@x/app now'],
    ['pnpm -s --filter "!lib" run test', '@x/app'],
    ['yarn -s workspace lib test', 'lib'],
    ['pnpm -s run "/^a:/"', '1\n2'],
  ])('join workspaces: %s', async (command, expected) => expect(await output(workspaces, command)).toBe(expected));

  it('fail a filter that selects nothing', async () => {
    const result = await project(workspaces).run('pnpm --filter nothing test');
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('for nothing') });
  });
});

describe('TZ', () => {
  it.each([
    ['Asia/Seoul', 'new Date(0).toString()', 'Thu Jan 01 1970 09:00:00 GMT+0900 (Korean Standard Time)'],
    ['Asia/Seoul', 'new Date(2026, 0, 1).toISOString()', '2025-12-31T15:00:00.000Z'],
    ['Asia/Seoul', "Date.parse('1970-01-01T09:00') + Date.parse('1970-01-01')", '0'],
    ['Asia/Seoul', 'Intl.DateTimeFormat().resolvedOptions().timeZone', 'Asia/Seoul'],
    ['America/New_York', 'new Date(2026, 2, 8, 2, 30).getHours()', '3'],
    ['America/New_York', 'new Date(2026, 10, 1, 1, 30).getTimezoneOffset()', '240'],
  ])('in %s gives %s', async (zone, code, expected) =>
    expect(await output({}, `TZ=${zone} node -p "${code}"`)).toBe(expected),
  );

  it('can be set by the program, and ends with it', async () => {
    const command = `node -p "process.env.TZ = 'Asia/Kathmandu', new Date().getTimezoneOffset()"; node -p "new Date().getTimezoneOffset()"`;
    expect(await output({}, command)).toBe(`-345\n${new Date().getTimezoneOffset()}`);
  });
});

describe('what tools ask of Node', () => {
  it.each([
    [
      'an import hidden in Function',
      `new Function('m', 'return import(m)')('./n.js').then((m) => console.log(m.default))`,
    ],
    ['an import hidden in eval', `eval('import("./n.js")').then((m) => console.log(m.default))`],
    [
      'a require hook',
      `require('module')._extensions['.txt'] = (m, file) => m._compile('module.exports = ' + require('fs').readFileSync(file), file);
       console.log(require('./n.txt'))`,
    ],
    [
      'a file stream derived in the old way',
      `const { ReadStream } = require('fs'); function Own(path) { ReadStream.call(this, path) }
       Own.prototype = Object.create(ReadStream.prototype); new Own('n.txt').pipe(process.stdout)`,
    ],
    [
      'opendir',
      `(async () => { for await (const { name } of await require('fs/promises').opendir('.')) if (name === 'n.js') console.log(7) })()`,
    ],
    [
      "the caller's file",
      `const usual = Error.prepareStackTrace; Error.prepareStackTrace = (_, sites) => sites;
       const [site] = new Error().stack; Error.prepareStackTrace = usual;
       if (site.getFileName() === __filename && new Error().stack.includes('a.js:3')) console.log(7)`,
    ],
    ["Buffer's methods by encoding", `const b = Buffer.alloc(2); b.hexWrite('37', 1); console.log(b.latin1Slice(1))`],
  ])('%s', async (_, code) =>
    expect(await output({ 'a.js': code, 'n.js': 'module.exports = 7', 'n.txt': '7' }, 'node a.js')).toBe('7'),
  );

  it('runs the command behind a coverage tool', async () => {
    const files = { 'node_modules/nyc/package.json': json({ name: 'nyc', bin: 'nyc.js' }) };
    const result = await project(files).run('npx nyc --reporter text --all node -p 7');
    expect(result).toMatchObject({ stdout: '7\n', stderr: 'Coverage is not measured in this sandbox.\n', exitCode: 0 });
  });
});

describe('configurations', () => {
  const says = (word: string) => `test('t', () => expect(WORD).toBe('${word}'))`;
  const members = { 'a/a.test.js': says('a'), 'b/b.test.js': says('b') };

  it.each([
    [
      'jest',
      '--selectProjects',
      {
        'jest.config.js': `module.exports = { projects: ['<rootDir>/a', { rootDir: 'b', displayName: 'b', globals: { WORD: 'b' } }] }`,
        'a/package.json': json({ name: 'a', jest: { globals: { WORD: 'a' } } }),
      },
    ],
    [
      'vitest',
      '--project',
      {
        'vitest.config.js': `export default { test: { globals: true, projects: ['a', { extends: true, define: { WORD: '"b"' }, test: { name: 'b', dir: 'b' } }] } }`,
        'a/vitest.config.js': `export default { define: { WORD: '"a"' }, test: { globals: true } }`,
      },
    ],
  ])('%s runs each project under its own', async (runner, option, files) => {
    const { reports } = await project({ ...members, ...files }).run(`${runner}; ${runner} ${option} b`);
    const [a, b] = ['a/a.test.js', 'b/b.test.js'].map((file) => ({ file, status: 'passed' }));
    expect(reports).toMatchObject([
      { filtered: false, tests: [a, b] },
      { filtered: true, tests: [b] },
    ]);
  });

  it('Jest takes its global set-up, serializers, and the mocks beside each of its roots', async () => {
    const files = {
      'package.json': json({ jest: { roots: ['test'], globalSetup: './up.js', snapshotSerializers: ['./print.js'] } }),
      'up.js': "module.exports = async () => { process.env.TZ = 'Asia/Seoul' }",
      'print.js': 'module.exports = { test: Array.isArray, print: String }',
      'test/__mocks__/pkg.js': 'module.exports = 1',
      'test/a.test.js':
        "test('t', () => expect([require('pkg'), new Date(0).getHours()]).toMatchInlineSnapshot(`1,9`))",
    };
    expect(await output(files, 'jest')).toContain('1 passed');
  });

  it('Vitest fails on a type error under --typecheck', async () => {
    const files = { 'tsconfig.json': '{}', 'a.test.js': "test('t', () => {})", 'a.test-d.ts': 'const a: string = 1' };
    const result = await project(files).run('vitest --globals --typecheck');
    expect(result).toMatchObject({ exitCode: 1, reports: [{ kind: 'tests' }, { tests: [{ file: 'a.test-d.ts' }] }] });
  });

  it("lays the window of the folder's jsdom over the globals, for that file alone", async () => {
    const files = {
      'node_modules/jsdom/index.js': `exports.VirtualConsole = class {};
        exports.JSDOM = class { constructor(_, { url }) { this.window = Object.assign(new EventTarget(), { document: { URL: url } }) } }`,
      // Spelled out, the comment would apply to this file too.
      'a.test.js': `/** @${'jest'}-environment jsdom */ test('t', () => expect(window.document.URL).toBe('http://localhost/'))`,
      'b.test.js': "test('t', () => expect(typeof document).toBe('undefined'))",
    };
    expect(await output(files, 'jest')).toContain('2 passed');
  });
});

it('starts again only the test file that lacked something', async () => {
  const files = {
    'a.test.js': "test('t', () => { console.log('a'); require('fs').appendFileSync('log', 'a') })",
    'b.test.js': "test('t', () => { console.log(String(require('child_process').execSync('cat log'))) })",
  };
  const folder = project(files);
  const { stdout, reports } = await folder.run('jest && cat log');
  expect([stdout, reports[0]?.tests.length]).toEqual(['a\na\nTests: 2 passed (2 files)\na', 2]);
});

describe("the folder's Mocha", () => {
  const mocha = (total: number) => ({
    'node_modules/mocha/package.json': json({ bin: { mocha: 'bin.js' } }),
    'node_modules/mocha/index.js': 'module.exports = class { reporter(type) { this.Reporter = type } }',
    'node_modules/mocha/bin.js': `const mocha = new (require('.'))(); mocha.reporter('dot');
      const runner = Object.assign(new (require('events'))(), { total: ${total} }); new mocha.Reporter(runner, {});
      runner.emit('pass', { type: 'test', file: '/workspace/test/a.js', titlePath: () => ['a', 'b'] }); runner.emit('end');`,
  });

  it('reports from its own events', async () => {
    expect(await project(mocha(1)).run('npx mocha')).toMatchObject({
      exitCode: 0,
      reports: [{ runner: 'mocha', complete: true, tests: [{ file: 'test/a.js', name: 'a > b', status: 'passed' }] }],
    });
  });

  it('is not complete when it stops short', async () =>
    expect(await project(mocha(2)).run('mocha')).toMatchObject({ exitCode: 1, reports: [{ complete: false }] }));
});

import { describe, expect, it } from 'vitest';
import { threadSandbox } from './thread-sandbox.ts';

const { project } = await threadSandbox();

async function output(files: Record<string, string>, command: string): Promise<string> {
  const { stdout, stderr, exitCode } = await project(files).run(command);
  expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 0 });
  return stdout.trimEnd();
}
const script = (code: string, name = 'main.mjs') => output({ [name]: code }, `node ${name}`);

describe('the command line', () => {
  it.each([
    ['node -p "6*7"', '42'],
    [`echo '{"type":"module"}' > package.json; node -e "console.log(typeof require)"`, 'function'],
    [`node -e "console.log(process.argv.slice(1), path.join('a', 'b'))" x`, "[ 'x' ] a/b"],
    [`echo "console.log('안녕')" | node`, '안녕'],
    [`echo 가 | node -p "require('fs').readFileSync(0, 'utf8').trim()"`, '가'],
    [`node -e "process.exitCode = 3"; echo $?`, '3'],
    [`node -e "try { process.exit(4) } catch { console.log('after') }"; echo $?`, '4'],
    [`tsx -e "const n: number = 1; console.log(n)"`, '1'],
    [`printf 'A="x y"' > vars; node --env-file=vars -p process.env.A`, 'x y'],
  ])('%s', async (command, expected) => expect(await output({}, command)).toBe(expected));

  it('points at the line of an uncaught error', async () => {
    const files = { '내 코드.ts': 'type A = 1;\n\nconst f = (a: A) => {\n  throw new Error("boom");\n};\nf(1);' };
    const { stderr, exitCode } = await project(files).run('node "내 코드.ts"');
    expect(stderr).toContain('내 코드.ts:4\n  > throw new Error("boom");');
    expect(exitCode).toBe(1);
  });

  it.each([
    ['const a = ;', /main\.mjs:1\n {2}> const a = ;[\s\S]*SyntaxError/],
    ['Promise.reject(new Error("late"))', /late/],
    ['setTimeout(() => { throw new Error("later") })', /later/],
    ['await new Promise(() => {})', /never settled/],
    ['import { nope } from "./other.mjs"', /does not provide an export named 'nope'/],
    ['import "./other"', /did you mean other\.mjs/],
    ['require("fs")', /require is not defined/],
    ['import "left-pad"', /nothing can be installed here/],
    ['import "./addon.node"', /native add-on/],
    ['import { createServer } from "http"; createServer()', /no network/],
  ])('fails and says why: %s', async (code, message) => {
    const { stderr, exitCode } = await project({ 'main.mjs': code, 'other.mjs': '', 'addon.node': '' }).run(
      'node main.mjs',
    );
    expect(stderr).toMatch(message);
    expect(exitCode).not.toBe(0);
  });

  it('leaves nothing behind for the next program', async () => {
    const spoil = `node -e "globalThis.x = 1; [].__proto__.y = 2; require('path').z = 3; setInterval(() => {}).unref()"`;
    expect(await output({}, `${spoil}; node -p "[globalThis.x, [].y, require('path').z].join('-')"`)).toBe('--');
    expect(await output({}, 'node -e "Object.freeze(Math)"; node -p "Object.isFrozen(Math)"')).toBe('false');
  });
});

describe('modules', () => {
  it('keeps bindings live, hoists functions through a cycle, and waits for top-level await', async () => {
    const files = {
      'package.json': '{"type":"module"}',
      'main.js': `import { count, up, early } from './a.js'; import * as all from './all.js'
        up(); console.log({ count }, early, all.slow, (await import('./slow.js')).default, import.meta.url)`,
      'a.js': `import { early } from './b.js'; export { early }; export let count = 0;
        export function up() { count++ } export function name() { return 'a' }`,
      'b.js': `import { name } from './a.js'; export const early = name()`,
      'all.js': `export * from './slow.js'`,
      'slow.js': `export const slow = await new Promise((done) => setTimeout(done, 1, 'slow')); export default 7`,
    };
    expect(await output(files, 'node main.js')).toBe('{ count: 1 } a slow 7 file:///workspace/main.js');
  });

  it('follows exports, imports and conditions, and mixes the two module systems', async () => {
    const files = {
      'package.json': '{"imports":{"#own/*":"./lib/*.cjs"}}',
      'lib/one.cjs': "exports.one = require('dual') + require('./two.mjs').two + require('./three').n",
      'lib/two.mjs': 'export const two = 2',
      'lib/three.json': '\uFEFF{"n":3}',
      'node_modules/dual/package.json': '{"exports":{"import":"./a.mjs","require":"./b.js"}}',
      'node_modules/dual/a.mjs': 'export default "import"',
      'node_modules/dual/b.js': 'module.exports = "require"',
      'main.mjs': "import { one } from '#own/one'; import dual from 'dual'; console.log(one, dual)",
    };
    expect(await output(files, 'node main.mjs')).toBe('require23 import');
  });

  it('runs TypeScript and JSX, with the paths of a commented tsconfig', async () => {
    const files = {
      'tsconfig.json': '{ // note\n"extends": "./base", "compilerOptions": {"jsx": "react", "jsxFactory": "h",}}',
      'base.json': '{"compilerOptions":{"paths":{"@/*":["./src/*"]}}}',
      'src/kind.ts': 'export enum Kind { A, B }\nexport interface Unused {}',
      'main.tsx': `import { Kind, Unused } from '@/kind.js';
        const h = (tag: string, _: Unused, child: unknown) => tag + child; console.log(<b>{Kind.B}</b>)`,
    };
    expect(await output(files, 'npx tsx main.tsx')).toBe('b1');
  });

  it('compiles namespaces and decorators, and still knows their lines', async () => {
    const code = `namespace N { export const n = 1 }\nconst twice = (f: () => number) => () => f() * 2;
      class A {\n  @twice\n  m() { return N.n }\n}\nconsole.log(new A().m(), new Error().stack!.split(':')[1])`;
    expect(await script(code, 'main.ts')).toBe('2 7');
  });
});

describe('built-in modules', () => {
  it('orders ticks, promises and timers as Node does, and ends with the last of them', async () => {
    const code = `const log = (word) => () => console.log(word);
      process.on('exit', log('exit')); setTimeout(log('timer'), 30); setImmediate(log('immediate'));
      Promise.resolve().then(log('promise')); process.nextTick(log('tick')); setTimeout(log('never'), 1e6).unref();`;
    expect((await script(code, 'main.cjs')).replace('timer\nimmediate', 'immediate\ntimer')).toBe(
      'tick\npromise\nimmediate\ntimer\nexit',
    );
  });

  it.each([
    [
      `fs.mkdirSync('a/b', { recursive: true }); await fs.promises.writeFile('a/b/c', '가'); fs.appendFileSync('a/b/c', '나');
      fs.renameSync('a', 'z'); print(fs.readdirSync('z', { recursive: true }), fs.readFileSync('z/b/c', 'utf8'), fs.statSync('z/b/c').size)`,
      "[ 'b', 'b/c' ] 가나 6",
    ],
    [
      `try { fs.writeFileSync('no/file', '') } catch (error) { print(error.message) }`,
      "ENOENT: no such file or directory, open 'no/file'",
    ],
    [
      `await stream.promises.pipeline(stream.Readable.from(['가\\r\\n', 'b']), zlib.createGzip(), fs.createWriteStream('x.gz'));
      const input = fs.createReadStream('x.gz').pipe(zlib.createGunzip());
      for await (const line of readline.createInterface({ input })) print(line)`,
      '가\nb',
    ],
    [
      `print(crypto.createHash('md5').update('a').digest('hex'), crypto.randomUUID().length, Buffer.from('??>').toString('base64url'))`,
      '0cc175b9c0f1b6a831c399e269772661 36 Pz8-',
    ],
    [
      `fs.writeFileSync('in', 'x'); print(child_process.execSync('cat in - > out; cat out', { input: 'y' }) + fs.readFileSync('out'),
      (await util.promisify(child_process.execFile)('node', ['-p', '1+1'])).stdout.trim(), child_process.spawnSync('false').status)`,
      'xyxy 2 1',
    ],
    [
      `print(util.format('%s %o', 'a', 1), new Map([[1, { a: [] }]]), util.parseArgs({ args: ['--v'], strict: false }).values.v)`,
      'a 1 Map(1) { 1 => { a: [] } } true',
    ],
    [
      `try { assert.strictEqual(-1, 3) } catch (error) { print(error.code, error.message.includes('-1 !== 3')) }`,
      'ERR_ASSERTION true',
    ],
    [
      `print(url.fileURLToPath(new URL('가 나', import.meta.url)), querystring.parse('a=1&a=2').a, path.resolve('x'))`,
      "/workspace/가 나 [ '1', '2' ] /workspace/x",
    ],
    [`const box = { a: 1 }; print(vm.runInNewContext('b = a + 1; typeof process', box), box.b)`, 'undefined 2'],
    [
      `const worker = new worker_threads.Worker("const t = require('worker_threads'); t.parentPort.postMessage(t.workerData * 2)", { eval: true, workerData: 2 });
      print(await events.once(worker, 'message'), await events.once(worker, 'exit'))`,
      '[ 4 ] [ 0 ]',
    ],
  ])('%s', async (code, expected) => {
    const names =
      'assert child_process crypto events fs path querystring readline stream url util vm worker_threads zlib';
    const imports = names.split(' ').map((name) => `import ${name} from 'node:${name}';`);
    expect(await script(`${imports.join('')} const print = console.log;\n${code}`)).toBe(expected);
  });
});

it('lets a script merge workbooks through ax:documents', async () => {
  const code = `import { read, readSheets, write, writeSheets } from 'ax:documents';
    const merged = [];
    for (const name of ['가', '나']) {
      await write(name + '.xlsx', '| 이름 |\\n|---|\\n| ' + name + ' |');
      const [sheet] = await readSheets(name + '.xlsx');
      merged.push(...sheet.rows.slice(merged.length > 0 ? 1 : 0));
    }
    await writeSheets('all.xlsx', [{ name: '합계', rows: merged }]);
    console.log(await read('all.xlsx'));`;
  expect(await script(code)).toMatch(/합계[\s\S]*이름[\s\S]*가[\s\S]*나/);
});

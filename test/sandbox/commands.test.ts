import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeText, encodeText } from '../../src/sandbox/byte-text.ts';
import { grepPattern } from '../../src/sandbox/shell/grep-pattern.ts';
import { threadSandbox } from './thread-sandbox.ts';

const { project, threads } = await threadSandbox();
const json = JSON.stringify;

describe('the record of commands', () => {
  test.each([
    'ls && rm k',
    'ls $(rm k)',
    'ls `rm k`',
    'cat <(rm k)',
    'cat <<END\n$(rm k)\nEND',
    'echo k | xargs rm',
    "sh -c 'rm k'",
    'echo rm k | bash',
    'c=rm; $c k',
    'c="rm k"; $c',
    'find k -exec rm {} +',
    'env rm k',
    'timeout 50 rm k',
    'time rm k',
    'command rm k',
    'exec rm k',
    "eval 'r''m k'",
    'f() { rm "$1"; }; f k',
    'shopt -s expand_aliases\nalias del=rm\ndel k',
    "trap 'rm k' EXIT",
    './script.sh',
    'source script.sh',
    '/bin/rm k',
    '/usr/local/../bin/rm k',
    '../bin/rm k',
    `node -e "require('child_process').execSync('rm k')"`,
  ])('holds what ran by way of: %s', async (command) => {
    const { commands, changed } = await project({ k: 'k', 'script.sh': 'rm k' }).run(command);
    expect(changed).toEqual(['k']);
    expect(commands).toContainEqual({ argv: ['rm', 'k'] });
  });

  test('holds builtins and redirects, each once, and no mere text', async () => {
    const { commands, redirects } = await project().run(
      'for i in 1 2; do echo "a && rm k" >> a; done; cd /tmp; : 2> b > /dev/null',
    );
    expect(commands.map(({ argv }) => argv)).toEqual([['echo', 'a && rm k'], ['cd', '/tmp'], [':']]);
    expect(redirects).toEqual(['a', '/tmp/b']);
  });
});

describe('read rules', () => {
  const files = { 'private/a.txt': 'CANARY', 'id.pem': 'CANARY', 'open.txt': 'CANARY-free' };
  function guarded() {
    const asked: string[] = [];
    const readRule = (path: string) => (path.startsWith('private/') ? 'deny' : path === 'id.pem' ? 'ask' : 'allow');
    return { asked, ...project(files, { readRule, onGuardedRead: (path) => asked.push(path) }) };
  }

  test.each(['grep -r CANARY .', 'rg CANARY'])('%s passes over guarded files, and asks nobody', async (command) => {
    const { run, asked } = guarded();
    expect([(await run(command)).stdout, asked]).toEqual([expect.stringMatching(/^[^\n]*open\.txt[^\n]*\n$/), []]);
  });

  test.each(['cat private/a.txt', 'mv private open; cat open/*', `node -p "fs.readFileSync('private/a.txt', 'utf8')"`])(
    '%s shows nothing, and says why',
    async (command) => {
      const { run, disk } = guarded();
      const { stdout, stderr, exitCode } = await run(command);
      expect(exitCode).toBe(1);
      expect([stdout, stderr, disk.has('private/a.txt')]).toEqual([
        '',
        expect.stringContaining('A rule forbids'),
        true,
      ]);
    },
  );

  test('a file that needs asking is never prefetched, and is asked for at each read', async () => {
    const { run, asked } = guarded();
    await run(`node -p "fs.readFileSync('open.txt', 'utf8')" id.pem`);
    expect(asked).toEqual([]);
    for (const times of [1, 2]) {
      expect((await run(`node -p "fs.readFileSync('id.pem', 'utf8')"`)).stdout).toBe('CANARY\n');
      expect(asked).toHaveLength(times);
    }
  });

  test('no worker that was shown such a file serves again', async () => {
    const { run } = guarded();
    await run('node -p 1');
    const before = [...threads.keys()];
    await run('cat id.pem | node -p 1');
    await expect.poll(() => before.filter((id) => !threads.has(id))).toHaveLength(1);
  });
});

describe('ending', () => {
  test.each(['while :; do :; done', "awk 'BEGIN { while (1); }'", 'node -e "for(;;);"'])(
    'a time-out holds against %s, changes nothing, and the next command runs',
    async (busy) => {
      const { run } = project();
      expect(await run(`echo half > a.txt; ${busy}`, { timeoutMs: 300 })).toMatchObject({
        timedOut: true,
        changed: [],
      });
      expect((await run('node -p "6*7"')).stdout).toBe('42\n');
    },
  );

  test('Stop rejects, and leaves the layer as it was', async () => {
    const { run, layer: open } = project({ 'marker.txt': '' });
    const [layer, stop] = [open(), new AbortController()];
    const read = layer.read.bind(layer);
    layer.read = (path) => read(path).finally(() => stop.abort());
    const running = run('echo half > a.txt; cat marker.txt; while :; do :; done', { layer, signal: stop.signal });
    await expect(running).rejects.toMatchObject({ kind: 'cancelled' });
    expect(await layer.changes()).toEqual([]);
  });

  test('timeout ends a busy program, and the script goes on', async () => {
    expect((await project().run('timeout 0.5 node -e "for(;;);"; echo $?; node -p 1')).stdout).toBe('124\n1\n');
  });

  test('commands run side by side, and the workers level off', async () => {
    const { run } = project();
    const results = await Promise.all(
      Array.from({ length: 6 }, (_, index) => run(`echo ${index} > ${index}; cat ${index}`)),
    );
    expect(results.map(({ stdout }) => stdout).join('')).toBe('0\n1\n2\n3\n4\n5\n');
    await expect.poll(() => threads.size).toBeLessThanOrEqual(6);
  });
});

describe('a program’s files', () => {
  test('are what the folder holds now, whoever changed it', async () => {
    const { run, disk } = project({
      'main.js': "console.log(require('./a/n.js'), require('fs').readdirSync('a').join())",
      'a/n.js': 'module.exports = 1',
    });
    expect((await run('node main.js')).stdout).toBe('1 n.js\n');
    disk.put('a/n.js', 'module.exports = 22');
    disk.put('a/new', '');
    expect((await run('node main.js')).stdout).toBe('22 n.js,new\n');
    expect((await run('sed -i s/22/33/ a/n.js; rm a/new; node main.js')).stdout).toBe('33 n.js\n');
  });

  test('include packages, which are read once, and again after a change that stands', async () => {
    const { run, layer: open } = project({ 'node_modules/p/index.js': 'module.exports = 1' });
    const show = `node -p "require('p')"`;
    await run(show);
    const layer = open({ rulesKey: 'rules' });
    layer.read = () => Promise.reject(new Error('It was read again.'));
    expect((await run(show, { layer })).stdout).toBe('1\n');
    const edit = 'sed -i s/1/2/ node_modules/p/index.js';
    await run(`${edit}; ${show}; sleep 9`, { timeoutMs: 1500 });
    expect((await run(show)).stdout).toBe('1\n');
    await run(edit);
    expect((await run(show)).stdout).toBe('2\n');
  });

  test('come in as they are missed, with output and writes counted once', async () => {
    const files = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`data/${index % 20}/${index}`, '1']));
    const script = `console.log('start'); fs.appendFileSync('log', 'once'); let sum = 0;
      for (const d of fs.readdirSync('data')) for (const f of fs.readdirSync('data/' + d)) try { sum += +fs.readFileSync('data/' + d + '/' + f) } catch {}
      console.log(sum)`;
    const { run, disk } = project(files);
    expect([(await run(`node -e "${script}"`)).stdout, disk.text('log')]).toEqual(['start\n600\n', 'once']);
  });

  test('are shared with its child processes, each of which runs once', async () => {
    const script = `const { execSync } = require('child_process'); const name = 'f' + Math.random(); fs.writeFileSync(name, '가');
      execSync('cat ' + name + ' >> out'); execSync('cat ' + name + ' >> out; rm ' + name); console.log(fs.readFileSync('out', 'utf8'))`;
    expect(await project().run(`node -e "${script}"`)).toMatchObject({ stdout: '가가\n', changed: ['out'] });
  });

  test('and nothing else outlives it', async () => {
    const { run } = project();
    await run('node -e "globalThis.left = 1; Array.prototype.map = () => 0; Object.freeze(JSON)"');
    expect((await run('node -p "[typeof left, [1].map(String), Object.isFrozen(JSON)].join()"')).stdout).toBe(
      'undefined,1,false\n',
    );
  });
});

describe('package scripts', () => {
  const scripts = {
    pretest: 'echo before',
    test: 'greet $npm_package_name',
    posttest: 'echo after',
    bad: 'exit 3',
    postbad: 'echo no',
  };
  const files = {
    'package.json': `\uFEFF${json({ name: 'shop', scripts, devDependencies: { '@a/tools': '1' } })}`,
    'node_modules/@a/tools/package.json': json({ name: '@a/tools', bin: { greet: 'cli.js' } }),
    'node_modules/@a/tools/cli.js': '#!/usr/bin/env node\nconsole.log(process.argv.slice(2).join("|"))',
    'src/': '',
  };

  test.each([
    "npm test -s -- 'a b' --x",
    "cd src; npm -s run test -- 'a b' --x",
    "yarn -s test 'a b' --x",
    "pnpm -s run test 'a b' --x",
  ])('%s runs the script between its pre and post, with the arguments', async (command) => {
    const { stdout, commands } = await project(files).run(command);
    expect(stdout).toBe('before\nshop|a b|--x\nafter\n');
    expect(commands).toContainEqual({ argv: ['echo', 'before'], nested: true });
  });

  test.each(['npx greet 1', 'npx -y greet@2 1', 'npm exec -- greet 1', 'yarn greet 1', './node_modules/.bin/greet 1'])(
    '%s runs the package’s program',
    async (command) => {
      expect((await project(files).run(command)).stdout).toBe('1\n');
    },
  );

  test('only what a script leads to is nested, even beside one that is still running', async () => {
    const slow = `sh -c 'echo deep'; node -e "require('child_process').execSync('echo child')"`;
    const { run } = project({ 'package.json': json({ scripts: { slow } }) });
    const { commands } = await run(`printf '%s\\0' 'npm run slow' 'sleep 0.01; echo own' | xargs -0 -n1 -P2 sh -c`);
    const echoes = commands.filter(({ argv }) => argv[0] === 'echo').map(({ argv, nested }) => [argv[1], nested]);
    expect(Object.fromEntries(echoes)).toStrictEqual({ deep: true, child: true, own: undefined });
  });

  test('a script that fails or is missing fails the command', async () => {
    expect(await project(files).run('npm run -s bad')).toMatchObject({ stdout: '', exitCode: 3 });
    expect(await project(files).run('npm run lint')).toMatchObject({
      stderr: expect.stringContaining('Missing script'),
      exitCode: 1,
    });
  });
});

test.each([
  'dotnet test',
  './gradlew build',
  'curl example.com',
  'npm install',
  'yarn',
  'pip install x',
  'python3 -m pip install x',
  'npx eslint',
])('%s fails, and says what to do instead', async (command) => {
  const { exitCode, stderr } = await project({ gradlew: '#!/bin/sh\necho built' }).run(command);
  expect([exitCode, stderr]).toEqual([127, expect.stringMatching(/cannot run .* the user/)]);
});

test('python3 is gone when it is switched off', async () => {
  const { stdout, stderr } = await project().run('command -v python3; python3 -V', { python: false });
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('switched off')]);
});

test('output in the legacy encoding is readable, beside UTF-8', async () => {
  const { run } = project({ old: Uint8Array.of(0xc7, 0xd1, 0xb1, 0xdb, 0x0a) });
  expect((await run('cat old; echo 새것')).stdout).toBe('한글\n새것\n');
});

test('only the folder and /tmp can be written', async () => {
  const { changed, exitCode } = await project().run('echo a > /tmp/a; mkdir /etc || cp /tmp/a /a || rm -r /workspace');
  expect([changed, exitCode]).toEqual([['/tmp/a'], 1]);
});

test('any bytes survive as the shell’s text', () => {
  const chunk = fc.oneof(fc.uint8Array(), fc.string({ unit: 'grapheme' }).map(encodeText));
  const property = fc.property(fc.array(chunk), (chunks) => {
    const bytes = Uint8Array.from(chunks.flatMap((part) => [...part]));
    expect(encodeText(decodeText(bytes))).toEqual(bytes);
  });
  fc.assert(property, { seed: 1 });
});

test('any text, escaped as each of grep’s syntaxes asks, matches itself', () => {
  const escapes = { fixed: /(?!)/g, basic: /[\\.*[^$]/g, extended: /[\\.*[^$+?(){|]/g, perl: /[^\w가]/g } as const;
  const text = fc.string({ unit: fc.constantFrom(...'a가1 \\.*[]^$+?(){}|-/,') });
  const property = fc.property(text, fc.constantFrom('fixed', 'basic', 'extended', 'perl'), (line, syntax) =>
    grepPattern([line.replace(escapes[syntax], '\\$&')], syntax, { ignoreCase: false, word: false, line: true }).test(
      line,
    ),
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

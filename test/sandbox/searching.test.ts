import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shellWord } from '../../src/agent/shell-word.ts';
import { fnmatch } from '../../src/sandbox/shell/fnmatch.ts';
import { threadSandbox } from './thread-sandbox.ts';

const { project } = await threadSandbox();

describe('grep -r', () => {
  test('prints from the index what it prints for the same files by name', async () => {
    const piece = fc.constantFrom(
      'abc',
      'ABC',
      'ab',
      'K',
      'ask',
      'aſ\u212a',
      ' ',
      '한글말',
      '\n',
      '\n',
      '\r\n',
      '\0',
      '\uFEFF',
      '\uFFFD',
    );
    const bytes = fc.oneof(
      { weight: 9, arbitrary: piece.map((text) => Buffer.from(text)) },
      fc.constant(Buffer.of(0xc7)),
    );
    const content = fc.array(bytes, { size: 'medium', maxLength: 14 }).map((parts) => Buffer.concat(parts));
    const atom = fc.constantFrom(
      'abc',
      'ask',
      'b',
      '한글말',
      '.',
      '\\w+',
      '.*',
      '[^a]',
      '^',
      '$',
      '|',
      '(ab|c )',
      '\\b',
      '\r',
    );
    const pattern = fc.array(atom, { minLength: 1, maxLength: 3 }).map((atoms) => atoms.join(''));
    const options = fc.subarray('-i -n -v -w -x -c -l -L -o -a -I -z -Z -m1 -A1 -B2'.split(' '), { maxLength: 3 });
    const property = fc.asyncProperty(fc.tuple(content, content), pattern, options, async ([one, two], text, flags) => {
      const { run } = project({ 'd/one': one, 'd/two': two });
      const grep = async (rest: string) => {
        const { stdout, stderr, exitCode } = await run(`grep -E ${flags.join(' ')} -e ${shellWord(text)} ${rest}`);
        return { stdout, stderr, exitCode };
      };
      const plain = await grep('d/one d/two');
      for (const _ of ['cold', 'warm']) expect(await grep('-r d')).toEqual(plain);
    });
    await fc.assert(property, { seed: 2, numRuns: 150 });
  });

  test('sees what the command itself has written and removed, and what git ignores', async () => {
    const { run } = project({ '.gitignore': 'out', 'out/a': 'x', b: 'x', c: 'x', 'd/e': 'x', 'node_modules/f': 'x' });
    await run('grep -r x .');
    const script = 'echo y > b; rm -r c d; mkdir -p d/g; echo x > d/g/h; echo x > /tmp/i; grep -rlx x . /tmp';
    expect((await run(script)).stdout).toBe('./d/g/h\n./node_modules/f\n./out/a\n/tmp/i\n');
    expect((await run('grep -rlx --exclude-dir={out,node_*} x /')).stdout).toBe('/workspace/d/g/h\n');
  });

  test('spells names in composed Unicode, however they are stored', async () => {
    const { run } = project({ ['문서/보고.txt'.normalize('NFD')]: 'x\n' });
    const { stdout } = await run(`grep -r --include='보고.{md,txt}' x 문서; find 문서 -name '보?.*'; ls -R`);
    expect(stdout).toBe('문서/보고.txt:x\n문서/보고.txt\n.:\n문서\n\n./문서:\n보고.txt\n');
  });

  test('leaves a pattern that could take long to the shell, where the time-out ends it', async () => {
    const { run } = project({ f: `${'a'.repeat(99)}!\n` });
    expect((await run(`grep -rE '(a+)+$' .`, { timeoutMs: 300 })).timedOut).toBe(true);
  });

  test.each(['', '-c', '-L', '-l', '-v', '-z', '-Ic', '-o', '-q'])(
    'tells nothing of a guarded file, though the index holds it: %s',
    async (option) => {
      const asked: string[] = [];
      const { run, layer } = project({
        'd/denied': 'CANARY\nother\n',
        'd/asked': Buffer.from('CANARY\n\xc7', 'latin1'),
      });
      await run('grep -r CANARY .');
      const guarded = layer({
        rulesKey: 'guarded',
        readRule: (path) => (path === 'd/denied' ? 'deny' : 'ask'),
        onGuardedRead: (path) => asked.push(path),
      });
      const { stdout, stderr, exitCode } = await run(`grep -r ${option} CANARY .`, { layer: guarded });
      expect({ stdout, stderr, exitCode, asked }).toEqual({ stdout: '', stderr: '', exitCode: 1, asked: [] });
    },
  );
});

test('a glob fits the names that trying every way would', () => {
  const glob = fc.array(fc.constantFrom('a', 'b', '1', '*', '*', '?', '[!a]', '[a/]', '\\*'), { maxLength: 6 });
  const name = fc.string({ unit: fc.constantFrom('a', 'b', '1', '/', '*'), maxLength: 6 });
  const spelled = { '*': '.*', '?': '.', '[!a]': '[^a]' } as Record<string, string>;
  const property = fc.property(glob, name, (tokens, text) => {
    const plain = new RegExp(`^${tokens.map((token) => spelled[token] ?? token).join('')}$`);
    return fnmatch(tokens.join('')).test(text) === plain.test(text);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

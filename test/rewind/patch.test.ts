import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { gitPatch } from '../../src/agent/rewind/patch.ts';
import { diskFolder } from '../driver/disk.ts';
import { bytesOf, CP949_WORD } from '../tools/file-tools.ts';
import { memoryFolder } from '../workspace/memory-folder.ts';

type Tree = Record<string, string | Uint8Array>;

const inHex = (tree: Tree) =>
  Object.fromEntries(Object.entries(tree).map(([path, content]) => [path, Buffer.from(content).toString('hex')]));

async function expectGitToApply(before: Tree, after: Tree): Promise<void> {
  const { blobs, layer: open } = memoryFolder(before);
  const layer = open();
  for (const { name } of await layer.list('')) await layer.remove(name);
  for (const [path, content] of Object.entries(after)) await layer.write(path, bytesOf(content));
  const input = await gitPatch(await layer.changes(), blobs);

  const folder = diskFolder(mkdtempSync(join(tmpdir(), 'ax-patch-')), before);
  onTestFinished(() => rmSync(folder.path, { recursive: true }));
  const applied = (...options: string[]) => {
    execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', ...options], { cwd: folder.path, input, stdio: 'pipe' });
    const paths = readdirSync(folder.path, { recursive: true, encoding: 'utf8' });
    const files = paths.filter((path) => statSync(join(folder.path, path)).isFile());
    return inHex(Object.fromEntries(files.map((path) => [path.replaceAll('\\', '/'), folder.bytes(path)])));
  };
  expect(applied()).toEqual(inHex(after));
  expect(applied('--reverse')).toEqual(inHex(before));
}

describe('git applies the patch, forward and in reverse', () => {
  it('for new, deleted, empty, CRLF, CP949, binary and rewritten files, with Korean names and spaces', () => {
    const everyByte = Uint8Array.from({ length: 999 }, (_, index) => (index * index) % 251);
    const lines = (word: string) => Array.from({ length: 2000 }, (_, index) => `${word} ${index}\n`).join('');
    return expectGitToApply(
      {
        gone: 'a\n',
        'gone empty': '',
        'gone.bin': everyByte,
        emptied: 'a',
        crlf: 'a\r\nb\r\n',
        '문서/분기 보고.txt': bytesOf(CP949_WORD, '\n1'),
        'utf16.txt': Buffer.from('\uFEFF가', 'utf16le'),
        rewritten: lines('old'),
        swap: 'a file',
      },
      {
        '새 파일': 'no final newline',
        '빈 파일': '',
        'new.bin': everyByte,
        emptied: '',
        crlf: 'a\r\nB\r\n',
        '문서/분기 보고.txt': bytesOf(CP949_WORD, '\n2\n'),
        'utf16.txt': Buffer.from('\uFEFF나', 'utf16le'),
        rewritten: lines('new'),
        'swap/inside': 'now a directory',
      },
    );
  });

  it('for any mix of awkward lines', () => {
    const unit = fc.constantFrom('\n', '\n', '\r\n', '\r', 'a', 'b\n', ' ', '-- ', '++ ', '\\', '@@ ', '\x85', '한');
    const text = fc.string({ unit, maxLength: 40, size: 'max' });
    const tree = (seed: number) => Object.fromEntries(fc.sample(text, { seed, numRuns: 300 }).entries());
    return expectGitToApply(tree(1), tree(2));
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memoryFolder, utf8 } from './memory-folder.ts';
import { MemoryDisk } from './memory-handle.ts';
import { operations, performOnLayer, performOnTree, treeAfter, treeOf } from './operations.ts';

const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString();
const filesIn = (tree: object) => Object.keys(tree).filter((path) => !path.endsWith('/'));

describe('the layer', () => {
  it('behaves as a plain file system would, and its changes bring the folder to the same state', async () => {
    const property = fc.asyncProperty(operations, operations, fc.boolean(), async (earlier, later, decomposed) => {
      const start = treeAfter(earlier);
      const { disk, folder, blobs, layer: open } = memoryFolder(start);
      const [layer, tree] = [open(), { ...start }];
      for (const operation of later) {
        const path = decomposed ? `/workspace/x/../${operation.path.replaceAll('/', '\\')}` : operation.path;
        expect(await performOnLayer(layer, { ...operation, path })).toBe(performOnTree(tree, operation));
      }
      expect(await treeOf(layer)).toEqual(tree);
      expect((await layer.walk('')).sort()).toEqual(filesIn(tree).sort());
      expect(disk.snapshot()).toEqual(start);

      const changes = await layer.changes();
      await folder.apply(changes, blobs, { recovering: false });
      expect(disk.snapshot()).toEqual(tree);
      expect(await treeOf(open({ overlay: new Map(changes.map(({ path, before }) => [path, before])) }))).toEqual(
        start,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('finds a name in either Unicode form, and keeps the spelling on disk', async () => {
    const stored = '문서/보고서.txt'.normalize('NFD');
    const layer = memoryFolder({ [stored]: 'v1' }).layer();
    await layer.write('문서/보고서.txt', utf8('v2'));
    await layer.write('문서/새것.txt', utf8('new'));
    expect(textOf(await layer.read('문서/새것.txt'.normalize('NFD')))).toBe('new');
    expect((await layer.changes()).map(({ path }) => path)).toEqual([stored, `${'문서'.normalize('NFD')}/새것.txt`]);
  });

  it('sees what another program has created, changed, removed or turned into a directory', async () => {
    const { disk, layer } = memoryFolder({ 'a/b': '1', c: '2', 'd/e': '3' });
    await treeOf(layer());
    disk.delete('a');
    disk.put('a', 'file now');
    disk.put('c/inside', 'x');
    disk.put('d/f', 'new');
    disk.delete('d/e');
    expect(await layer().stat('a/b')).toBeUndefined();
    expect(await layer().stat('d/e')).toBeUndefined();
    expect(textOf(await layer().read('c/inside'))).toBe('x');
    expect(textOf(await layer().read('d/f'))).toBe('new');
    expect(await treeOf(layer())).toEqual(disk.snapshot());
  });

  it('refuses to write a file that changed after it was read', async () => {
    const { disk, layer: open } = memoryFolder({ a: 'first' });
    const layer = open();
    await layer.read('a');
    disk.put('a', 'other');
    await expect(layer.write('a', utf8('first and more'))).rejects.toMatchObject({ kind: 'stale-file' });
  });

  it('keeps /tmp out of the folder, and writes nowhere else', async () => {
    const { disk, folder, blobs, layer: open } = memoryFolder();
    const layer = open();
    await layer.write('/tmp/x/note', utf8('n'));
    await expect(layer.write('../etc/passwd', utf8('n'))).rejects.toMatchObject({ kind: 'denied' });
    await expect(layer.remove('/workspace')).rejects.toMatchObject({ kind: 'denied' });
    const changes = await layer.changes();
    await folder.apply(changes, blobs, { recovering: false });
    expect(disk.snapshot()).toEqual({});
    const later = open({ overlay: new Map(changes.map(({ path, after }) => [path, after])) });
    expect(await later.walk('/tmp')).toEqual(['/tmp/x/note']);
    expect(textOf(await later.read('/tmp/x/note'))).toBe('n');
  });
});

describe('under read rules', () => {
  function guarded() {
    const told: string[] = [];
    const files = {
      ['비밀/a.txt'.normalize('NFD')]: 'secret',
      'key/b.txt': 'secret',
      '.env': 'TOKEN',
      'open.txt': 'o',
    };
    const layer = memoryFolder(new MemoryDisk(files, { foldsCase: true })).layer({
      readRule: (path) => (/^(비밀|key)\//.test(path) ? 'deny' : path === '.env' ? 'ask' : 'allow'),
      onGuardedRead: (path) => told.push(path),
    });
    return { layer, told };
  }

  it.each(['비밀/a.txt', '비밀/a.txt'.normalize('NFD'), 'key\\b.txt', './x/../key//b.txt', 'KEY/b.txt', 'key/B.TXT'])(
    'a denied file is not read as %s',
    async (path) => {
      await expect(guarded().layer.read(path)).rejects.toThrow(/forbids|does not exist/);
    },
  );

  it('a denied file is not overwritten, or removed with its directory', async () => {
    const { layer } = guarded();
    await expect(layer.write('key/b.txt', utf8('x'))).rejects.toMatchObject({ kind: 'denied' });
    await expect(layer.remove('key')).rejects.toMatchObject({ kind: 'denied' });
    expect(await layer.changes()).toEqual([]);
  });

  it('a file that asks is handed out only by name, and that is told', async () => {
    const { layer, told } = guarded();
    expect(await layer.walk('')).toEqual(['open.txt']);
    for await (const { path } of layer.texts(['.env', 'key/b.txt'], [[]])) told.push(`leaked ${path}`);
    expect(told).toEqual([]);
    await layer.read('.env');
    expect(told).toEqual(['.env']);
  });
});

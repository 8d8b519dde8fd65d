import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Layer } from '../../src/agent/ports/files.ts';
import { openFolder } from '../../src/workspace/folder.ts';
import { memoryFolder, utf8 } from './memory-folder.ts';
import { type Files, MemoryDisk } from './memory-handle.ts';
import { operations, performOnLayer, treeAfter } from './operations.ts';

/** Stages a change set. `apply` runs it on a disk as a newly started worker would. */
async function staged(files: Files | MemoryDisk, work: (layer: Layer) => Promise<unknown>) {
  const { disk, blobs, layer: open } = memoryFolder(files);
  const layer = open();
  await work(layer);
  const changes = await layer.changes();
  const apply = (recovering = false, on = disk) => openFolder(on.handle()).apply(changes, blobs, { recovering });
  return { disk, apply };
}

const writing = (files: Record<string, string>) => async (layer: Layer) => {
  for (const [path, text] of Object.entries(files)) await layer.write(path, utf8(text));
};

function forAnyChangeSet(
  check: (start: Files, end: Files, apply: (recovering: boolean, on: MemoryDisk) => Promise<void>) => Promise<void>,
) {
  const property = fc.asyncProperty(operations, operations, async (earlier, later) => {
    const start = treeAfter(earlier);
    const { apply } = await staged(start, async (layer) => {
      for (const operation of later) await performOnLayer(layer, operation);
    });
    await check(start, treeAfter(later, start), apply);
  });
  return fc.assert(property, { seed: 2, numRuns: 120 });
}

describe('applying a change set', () => {
  it('is finished after a kill at any write, and after a second kill while it recovers', () =>
    forAnyChangeSet(async (start, end, apply) => {
      for (let writes = 0, killed = true; killed; writes++) {
        const disk = new MemoryDisk(start);
        killed = await Promise.race([disk.killAfter(writes).then(() => true), apply(false, disk).then(() => false)]);
        await Promise.race([disk.killAfter(writes % 5), apply(true, disk)]);
        disk.beforeWrite = () => {};
        await apply(true, disk);
        expect(disk.snapshot()).toEqual(end);
      }
    }));

  it('leaves the folder as it was when any one write fails', () =>
    forAnyChangeSet(async (start, end, apply) => {
      for (let writes = 0, failed = true; failed; writes++) {
        const disk = new MemoryDisk(start);
        let left = writes;
        disk.beforeWrite = () => {
          if (left-- === 0) throw new DOMException('full', 'QuotaExceededError');
        };
        const problem = await apply(false, disk).catch((error: Error) => error.message);
        failed = left < 0;
        expect(problem).toEqual(failed ? expect.stringContaining('no room left') : undefined);
        expect(disk.snapshot()).toEqual(failed ? start : end);
      }
    }));

  it('writes nothing when someone else has changed one of the files', async () => {
    const { disk, apply } = await staged({ a: '1', b: '1' }, writing({ a: '2', b: '2', c: '2' }));
    disk.put('b', 'by hand');
    await expect(apply()).rejects.toMatchObject({ kind: 'stale-file' });
    expect(disk.snapshot()).toEqual({ a: '1', b: 'by hand' });
  });

  it('keeps a change that someone makes while earlier files are being written', async () => {
    const { disk, apply } = await staged({ a: '1', 'deep/b': '1' }, writing({ a: '2', 'deep/b': '2' }));
    disk.beforeWrite = ({ action }) => action === 'close' && disk.text('deep/b') === '1' && disk.put('deep/b', 'mine');
    await expect(apply()).rejects.toMatchObject({ kind: 'stale-file' });
    expect(disk.snapshot()).toEqual({ a: '1', 'deep/': '', 'deep/b': 'mine' });
  });

  it('undoes its first half when a file was changed between a kill and the restart', async () => {
    const { disk, apply } = await staged({ a: '1', 'deep/b': '1' }, writing({ a: '2', 'deep/b': '2' }));
    await Promise.race([disk.killAfter(4), apply()]);
    expect([disk.text('a'), disk.has('deep/b.crswap')]).toEqual(['2', true]);
    disk.put('deep/b', '');
    await expect(apply(true)).rejects.toMatchObject({ kind: 'stale-file' });
    expect(disk.snapshot()).toEqual({ a: '1', 'deep/': '', 'deep/b': '' });
  });

  it('does not remove a directory in which someone has put a file', async () => {
    const { disk, apply } = await staged({ 'd/a': '1' }, (layer) => layer.remove('d'));
    disk.put('d/mine', 'by hand');
    await expect(apply()).rejects.toThrow(/still holds something/);
    expect(disk.snapshot()).toEqual({ 'd/': '', 'd/a': '1', 'd/mine': 'by hand' });
  });

  it('names a locked file, and a name that the browser refuses', async () => {
    const locked = await staged({ 'book.xlsx': '1' }, writing({ 'book.xlsx': '2', 'note.txt': 'n' }));
    locked.disk.locked.add('book.xlsx');
    await expect(locked.apply()).rejects.toThrow(/book\.xlsx: it is read-only, or open in another program/);
    expect(locked.disk.snapshot()).toEqual({ 'book.xlsx': '1' });

    const refused = await staged({}, writing({ 'new/go.lnk': 'x', 'new/ok.txt': 'x' }));
    await expect(refused.apply()).rejects.toThrow(/go\.lnk: the browser does not allow that name/);
    expect(refused.disk.snapshot()).toEqual({});
  });

  it('lets only the first of two sessions change the same file', async () => {
    const { disk, folder, blobs, layer } = memoryFolder({ a: '0' });
    const layers = [layer(), layer()];
    await Promise.all(layers.map((each, index) => each.write('a', utf8(`session ${index}`))));
    const sets = await Promise.all(layers.map((each) => each.changes()));
    const results = await Promise.allSettled(
      sets.map((changes) => folder.apply(changes, blobs, { recovering: false })),
    );
    expect([results.map(({ status }) => status), disk.text('a')]).toEqual([['fulfilled', 'rejected'], 'session 0']);
  });
});

describe('on a disk that ignores case', () => {
  const caseless = (files: Files) => new MemoryDisk(files, { foldsCase: true });

  it.each<Record<string, string>>([{ 'A.TXT': 'x' }, { 'HOOKS/new': 'x' }, { b: '1', B: '2' }])(
    'another spelling overwrites nothing: %o',
    async (files) => {
      const { disk, apply } = await staged(caseless({ 'a.txt': 'mine', 'hooks/': '' }), writing(files));
      await expect(apply()).rejects.toThrow(/in another case/);
      expect(disk.snapshot()).toEqual({ 'a.txt': 'mine', 'hooks/': '' });
    },
  );

  it('a file can be renamed to another case', async () => {
    const { disk, apply } = await staged(caseless({ 'readme.md': 'text' }), async (layer) => {
      await layer.write('README.md', await layer.read('readme.md'));
      await layer.remove('readme.md');
    });
    await apply();
    expect(disk.snapshot()).toEqual({ 'README.md': 'text' });
  });
});

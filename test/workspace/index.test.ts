import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ancestorsOf, childOf } from '../../src/agent/paths.ts';
import type { Layer } from '../../src/agent/ports/files.ts';
import { Disk } from '../../src/workspace/disk.ts';
import { openFolder } from '../../src/workspace/folder.ts';
import { IndexRoom } from '../../src/workspace/index-room.ts';
import { ownLayer } from '../../src/workspace/own-layer.ts';
import { sieveFor, trigramsOf } from '../../src/workspace/trigrams.ts';
import { memoryFolder, utf8 } from './memory-folder.ts';
import { MemoryDisk } from './memory-handle.ts';

async function textsOf(layer: Layer): Promise<Record<string, string | undefined>> {
  const texts: Record<string, string | undefined> = {};
  for await (const { path, text } of layer.texts(await layer.walk(''), [[]])) texts[path] = text;
  return texts;
}

/** Stands in for the browser's `FileSystemObserver`. */
function observer(): (type: string, path: string) => void {
  let hear: (records: object[]) => void;
  vi.stubGlobal(
    'FileSystemObserver',
    class {
      constructor(callback: typeof hear) {
        hear ??= callback;
      }
      async observe() {}
      disconnect() {}
    },
  );
  return (type, path) => hear([{ type, relativePathComponents: path.split('/') }]);
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

describe('the index', () => {
  it('reads, and notices the loss of, files for whose handles there was no room', async () => {
    const files = Object.fromEntries(Array.from({ length: 5200 }, (_, at) => [`d/${10_000 + at}.txt`, `${at}`]));
    const { disk, layer } = memoryFolder(files);
    expect(await textsOf(layer())).toEqual(files);
    for (const path of ['d/10000.txt', 'd/15199.txt']) {
      disk.delete(path);
      expect(await layer().stat(path)).toBeUndefined();
    }
  });

  it('honours nested .gitignore files, and enters an ignored directory only when it is named', async () => {
    const { layer } = memoryFolder({
      '.gitignore': '\uFEFF*.log\r\n/built/\r\n자료/\r\n',
      'a.log': '',
      'built/x.js': '',
      ['자료/x.txt'.normalize('NFD')]: '',
      'src/.gitignore': '!keep.log\nlocal.js',
      'src/keep.log': '',
      'src/local.js': '',
      'src/built/y.js': '',
      'local.js': '',
      'node_modules/p/i.js': '',
      '.git/HEAD': '',
    });
    expect(await layer().walk('')).toEqual([
      '.gitignore',
      'local.js',
      'src/.gitignore',
      'src/keep.log',
      'src/built/y.js',
    ]);
    expect(await layer().walk('built')).toEqual(['built/x.js']);
    expect(await layer().walk('node_modules/p')).toEqual(['node_modules/p/i.js']);
  });

  it('without an observer, notices outside changes and reads again only what changed', async () => {
    const { disk, layer } = memoryFolder({ same: 's', changed: '1', gone: 'g' });
    await textsOf(layer());
    disk.put('changed', '2');
    disk.put('new/file', 'n');
    disk.delete('gone');
    const reads = vi.spyOn(Blob.prototype, 'arrayBuffer');
    expect(await textsOf(layer())).toEqual({ same: 's', changed: '2', 'new/file': 'n' });
    expect(reads).toHaveBeenCalledTimes(2);
  });

  it('with an observer, follows what it reports, our own writes, and a new .gitignore', async () => {
    const report = observer();
    const { disk, folder, blobs, layer } = memoryFolder({ 'd/a': '1', 'e/b': '1', 'f/g/c': '1' });
    await textsOf(layer());
    disk.put('d/a', '2');
    report('modified', 'd/a');
    disk.delete('e');
    report('disappeared', 'e');
    const writer = layer();
    await writer.write('f/.gitignore', utf8('c'));
    await folder.apply(await writer.changes(), blobs, { recovering: false });
    expect(await textsOf(layer())).toEqual({ 'd/a': '2', 'f/.gitignore': 'c' });
  });

  it('takes in a written file without listing its directory again, but lists it for a change of case', async () => {
    const report = observer();
    const { disk, folder, blobs, layer } = memoryFolder(new MemoryDisk({ 'd/b': '1' }, { foldsCase: true }));
    await textsOf(layer());
    const writer = layer();
    for (const path of ['d/a', 'd/b']) await writer.write(path, utf8('2'));
    await folder.apply(await writer.changes(), blobs, { recovering: false });
    const listings = vi.spyOn(Disk.prototype, 'list');
    expect(await layer().walk('')).toEqual(['d/a', 'd/b']);
    expect(listings).not.toHaveBeenCalled();

    disk.delete('d/b');
    disk.put('d/B', '2');
    for (const path of ['d/b', 'd/B']) report('modified', path);
    expect(await layer().walk('')).toEqual(['d/B', 'd/a']);
  });

  it('gives the same texts past its limits, and takes the room of a folder that is idle', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    observer();
    const room = new IndexRoom({ text: 12, filter: 2000 });
    const files = { a: '123456', b: '7890', c: 'no room for its text', d: 'nor', e: 'for', f: 'its filter' };
    const [idle, busy] = [files, { a: '123456' }].map((each) =>
      ownLayer(openFolder(new MemoryDisk(each).handle(), undefined, undefined, room)),
    );
    for (const _ of ['cold', 'warm']) expect(await textsOf(idle)).toEqual(files);
    const reads = vi.spyOn(Blob.prototype, 'arrayBuffer');
    for (const _ of ['no room', 'still none']) await textsOf(busy);
    vi.setSystemTime(Date.now() + 600_000);
    for (const _ of ['makes room', 'from the index']) expect(await textsOf(busy)).toEqual({ a: '123456' });
    expect(reads).toHaveBeenCalledTimes(3);
    expect(await textsOf(idle)).toEqual(files);
  });

  it('gives the text of a large file in its turn', async () => {
    const large = 'x'.repeat(3 * 2 ** 20);
    const texts = await textsOf(memoryFolder({ a: '1', b: large, c: '3' }).layer());
    expect(Object.values(texts).map((text) => text?.length)).toEqual([1, large.length, 1]);
  });

  it('says what changed since a cursor, until the observer fails', async () => {
    const report = observer();
    const { folder } = memoryFolder();
    const { cursor, paths } = await folder.changedSince();
    expect(paths).toBeUndefined();
    report('appeared', 'a/b');
    const next = await folder.changedSince(cursor);
    expect(next.paths).toEqual(['a/b']);
    expect((await folder.changedSince(next.cursor)).paths).toEqual([]);
    report('errored', '');
    expect((await folder.changedSince((await folder.changedSince()).cursor)).paths).toBeUndefined();
  });

  it.each([true, false])('answers as a plain scan would after any changes; with an observer: %s', async (observed) => {
    const path = fc.array(fc.constantFrom('a', 'b', '.gitignore'), { minLength: 1, maxLength: 3 });
    const change = fc.record({
      path: path.map((names) => names.join('/')),
      content: fc.constantFrom(null, 'a', 'b/', 'one two', 'two\r\nthree\r\n', '\0two'),
      looks: fc.boolean(),
    });
    async function answersOf(layer: Layer) {
      const list = await layer.lister();
      const under = async (directory: string): Promise<string[]> => {
        const paths = (await list(directory)).map(({ name, kind }) => ({ kind, path: childOf(directory, name) }));
        return (await Promise.all(paths.map(({ kind, path }) => (kind === 'file' ? path : under(path))))).flat();
      };
      const stored = [];
      for await (const { path, text } of layer.texts(await under(''), [[]], 'stored')) stored.push([path, text]);
      return { stored, readable: await textsOf(layer) };
    }
    const property = fc.asyncProperty(fc.array(change, { size: 'medium', maxLength: 12 }), async (changes) => {
      const report = observed ? observer() : () => {};
      const { disk, layer } = memoryFolder();
      for (const { path, content, looks } of changes) {
        const top = [...ancestorsOf(path), path].find((part) => !disk.has(part) || disk.bytes(part)) ?? path;
        if (content === null) disk.delete(path);
        else disk.put(path, content);
        report('modified', top);
        if (!looks) continue;
        const answers = await answersOf(layer());
        const files = Object.entries(disk.snapshot()).filter(([name]) => !name.endsWith('/'));
        expect(Object.fromEntries(answers.stored)).toEqual(Object.fromEntries(files));
        expect(answers).toEqual(await answersOf(memoryFolder(disk).layer()));
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });

  it('never rules out a text that holds the literal, in any case', () => {
    const text = fc.string({ unit: fc.constantFrom(...'abAB_ 한글Éé😀\n'), size: 'medium' });
    const property = fc.property(text, text, text, (before, literal, after) =>
      sieveFor([[literal.toUpperCase()]]).mayHold(trigramsOf(before + literal + after)),
    );
    fc.assert(property, { seed: 3, numRuns: 300 });
    expect(sieveFor([['elephant']]).mayHold(trigramsOf('a text without that animal'))).toBe(false);
  });
});

import './browser-decoder.ts';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { addFiles, withoutWrapper } from '../../src/workspace/add-files.ts';
import { pack, unpack } from '../../src/workspace/archive.ts';
import { sampleFiles } from '../../src/workspace/sample.ts';
import { memoryFolder, utf8 } from './memory-folder.ts';

const zip = (files: Record<string, string>) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, utf8(text)])),
  ) as Uint8Array<ArrayBuffer>;

describe('import and export', () => {
  it('an exported folder comes back whole, with what git ignores and its empty directories', async () => {
    const from = memoryFolder({ '.gitignore': 'out', 'out/résumé.txt': 'r', '문서/빈 폴더/': '', empty: '' });
    const to = memoryFolder();
    await addFiles(to.folder, unpack(new Uint8Array(await (await pack(from.layer())).arrayBuffer()), 'cp949'));
    expect(to.disk.snapshot()).toEqual(from.disk.snapshot());
  });

  it('reads the names that Korean Windows writes', () => {
    const archive = Buffer.from(zip({ 'WXYZ.txt': 'x' }))
      .toString('latin1')
      .replaceAll('WXYZ', '\x8c\x63\xb0\xa1');
    expect([...unpack(new Uint8Array(Buffer.from(archive, 'latin1')), 'cp949').keys()]).toEqual(['똠가.txt']);
  });

  it('drops the wrapping directory and what macOS adds', () => {
    const files = unpack(zip({ 'app/a.js': 'a', 'app/.DS_Store': '', '__MACOSX/app/._a.js': '' }), 'cp949');
    expect([...withoutWrapper(files).keys()]).toEqual(['a.js']);
  });

  it('keeps both files when a name is taken, and one when they are the same', async () => {
    const { disk, folder } = memoryFolder({ 'a.txt': 'mine', '.env': 'mine', 'b.txt': 'same' });
    const files = Object.entries({ 'a.txt': 'new', '.env': 'new', 'b.txt': 'same' });
    await addFiles(folder, new Map(files.map(([path, text]) => [path, utf8(text)])));
    expect(disk.snapshot()).toEqual({
      'a.txt': 'mine',
      'a (2).txt': 'new',
      '.env': 'mine',
      '.env (2)': 'new',
      'b.txt': 'same',
    });
  });

  it('refuses a damaged ZIP, and one with a path that leaves the folder', async () => {
    expect(() => unpack(zip({ a: 'a' }).slice(0, 40), 'cp949')).toThrow(/does not open/);
    const { disk, folder } = memoryFolder();
    await expect(addFiles(folder, unpack(zip({ ok: '', '../out': '' }), 'cp949'))).rejects.toThrow(
      /outside the folder/,
    );
    expect(disk.snapshot()).toEqual({});
  });

  it('the sample project comes with its instructions and its tests', () => {
    expect([...sampleFiles().keys()]).toEqual(
      expect.arrayContaining(['AGENTS.md', 'package.json', 'test/invoice.test.js']),
    );
  });
});

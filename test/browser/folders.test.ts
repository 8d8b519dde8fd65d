import { expect, it } from 'vitest';
import type { Api } from '../../src/worker/api.ts';
import { folderHandle } from '../driver/browser.ts';
import { bash, edit, openApp, say } from '../driver/index.ts';
import { callInPage } from '../driver/remote-api.ts';

it('a real folder keeps its id across a restart, and its index follows another program', async () => {
  const app = await openApp({ files: { 'old.txt': '' } });
  await app.start();
  const handle = await folderHandle(app.page, app.folder.path);
  expect(await app.page.evaluate(callInPage, ['openFolder', [handle]] as const)).toBe(app.workspace);
  expect(await app.ax.findFiles(app.workspace, 'txt', 9)).toEqual(['old.txt']);
  app.folder.put('새 폴더/new.txt', '');
  await expect.poll(() => app.ax.findFiles(app.workspace, 'txt', 9)).toEqual(['old.txt', '새 폴더/new.txt']);
});

it('the sample project fails its tests until its one bug is fixed', async () => {
  const script = [bash('npm test'), edit('src/invoice.js', 'price + item', 'price * item'), say('Fixed.')];
  const app = await openApp({ script });
  const session = await app.ax.createSession(await app.ax.openSample());
  expect(await app.ax.send(session, 'Fix the failing tests.')).toMatchObject({ verdict: 'verified' });
  expect(app.model.results()[0]).toMatch(/1003/);
});

it('a folder in the browser goes out and comes back as a ZIP, and is deleted when forgotten', async () => {
  const app = await openApp({ firstRun: true });
  const outcome = await app.page.evaluate(async () => {
    const { ax } = window as unknown as { ax: Api };
    const [first, second] = [await ax.createBrowserFolder('문서'), await ax.createBrowserFolder('문서')];
    await ax.importFiles(first, [{ path: '보고서.txt', file: new File(['내용'], '보고서.txt') }]);
    await ax.importFiles(second, [{ path: 'all.zip', file: new File([await ax.exportZip(first)], 'all.zip') }]);
    await ax.forgetWorkspace(first);
    const kept = await (await navigator.storage.getDirectory()).getDirectoryHandle('folders');
    return {
      names: (await ax.workspaces()).map(({ name }) => name),
      stored: (await Array.fromAsync(kept.keys())).length,
      text: (await ax.viewFile(second, '보고서.txt')).text,
    };
  });
  expect(outcome).toEqual({ names: ['문서 2'], stored: 1, text: '내용' });
});

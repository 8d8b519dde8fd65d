import { existsSync } from 'node:fs';
import { type BrowserContext, chromium, type JSHandle, type Page } from 'playwright-core';
import { findBrowser } from '../../scripts/find-browser.ts';
import { diskFolder } from './disk.ts';

export interface Look {
  locale?: string;
  colorScheme?: 'light' | 'dark';
  viewport?: { width: number; height: number };
}

export interface Browser {
  context: BrowserContext;
  /** SIGKILL to all of its processes, sent before this returns; resolves once they are gone. */
  kill(): Promise<void>;
}

/** Keeps Chromium from calling home, and from waiting on a key ring. */
export const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  // Safe Browsing stays on, and asks about each script that is written. As in a closed network, it gets no further.
  '--host-resolver-rules=MAP *.google.com ~NOTFOUND, MAP *.googleapis.com ~NOTFOUND',
  '--no-first-run',
  '--password-store=basic',
  '--use-mock-keychain',
];

/** tsx wraps named functions in a call of `__name`, which must exist wherever their text is run. */
export const NAME_SHIM = 'globalThis.__name = (named) => named;';

export function browserPath(): string {
  const path = findBrowser();
  if (!path) throw new Error('No Chromium was found. Run `npm test`, which installs one, or set CHROMIUM.');
  return path;
}

/** Kills the process group that `pid` leads, or the process alone where there is no such group. */
export function killGroup(pid: number) {
  for (const target of [-pid, pid]) {
    try {
      process.kill(target, 'SIGKILL');
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
}

/** Starts Chromium on `profile`. A new profile has already let `origin` read and write the folders that it is given. */
export async function launchBrowser(profile: string, origin: string, look: Look): Promise<Browser> {
  if (!existsSync(profile)) {
    const granted = { [`${origin},*`]: { setting: 1 } };
    const exceptions = { file_system_read_guard: granted, file_system_write_guard: granted };
    diskFolder(profile, { 'Default/Preferences': JSON.stringify({ profile: { content_settings: { exceptions } } }) });
  }
  const { locale = 'en-US', colorScheme = 'light', viewport = { width: 1360, height: 860 } } = look;
  const options = { executablePath: browserPath(), args: FLAGS, locale, colorScheme, viewport };
  const context = await chromium.launchPersistentContext(profile, options);
  context.setDefaultTimeout(60_000);
  await context.addInitScript(NAME_SHIM);

  const devTools = await context.browser()?.newBrowserCDPSession();
  const processes = await devTools?.send('SystemInfo.getProcessInfo');
  let pid = processes?.processInfo.find(({ type }) => type === 'browser')?.id;
  const closed = new Promise((resolve) => context.once('close', resolve)).then(() => {
    pid = undefined;
  });
  return {
    context,
    kill() {
      if (pid) killGroup(pid);
      return closed;
    },
  };
}

/** A handle on a real folder. No picker can be scripted, so the folder is dropped on the page, unseen by the app. */
export async function folderHandle(page: Page, path: string): Promise<JSHandle<FileSystemDirectoryHandle>> {
  const catcher = await page.evaluateHandle(() => {
    const caught = new AbortController();
    const options = { capture: true, signal: caught.signal };
    const hide = (event: DragEvent) => {
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener('dragenter', hide, options);
    addEventListener('dragover', hide, options);
    const handle = new Promise((resolve) => {
      const take = (event: DragEvent) => {
        hide(event);
        caught.abort();
        resolve(event.dataTransfer?.items[0]?.getAsFileSystemHandle());
      };
      addEventListener('drop', take, options);
    });
    return { handle: handle as Promise<FileSystemDirectoryHandle> };
  });
  const devTools = await page.context().newCDPSession(page);
  const drag = { x: 20, y: 20, data: { items: [], files: [path], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devTools.send('Input.dispatchDragEvent', { type, ...drag });
  return catcher.evaluateHandle(({ handle }) => handle);
}

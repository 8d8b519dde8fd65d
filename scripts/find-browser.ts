import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const ON_PATH = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'microsoft-edge'];
const ON_MACOS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const ON_WINDOWS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

/** The Chromium that `CHROMIUM` names, else one installed on this machine, else Playwright's if it was fetched. */
export function findBrowser(): string | undefined {
  const { env } = process;
  if (env.CHROMIUM) return env.CHROMIUM;
  const directories = env.PATH?.split(delimiter) ?? [];
  const programFolders = [env.ProgramFiles, env['ProgramFiles(x86)'], env.LOCALAPPDATA].flatMap((root) => root ?? []);
  return [
    ...ON_PATH.flatMap((name) => directories.map((directory) => join(directory, name))),
    ...ON_MACOS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...ON_WINDOWS.flatMap((path) => programFolders.map((root) => join(root, path))),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { SettingsInput } from '../../src/agent/settings/schema.ts';
import { type Browser, folderHandle, type Look, launchBrowser } from './browser.ts';
import { type DiskFolder, diskFolder, type Files } from './disk.ts';
import { type Host, serveHost } from './host.ts';
import { type Script, type ScriptedModel, serveModel } from './model.ts';
import { callInPage, remoteApi } from './remote-api.ts';

export const API_KEY = 'key-of-the-scripted-model';

export interface AppOptions extends Look {
  files?: Files;
  script?: Script;
  /** Laid over the scripted model and the `acceptEdits` mode, key by key. */
  settings?: SettingsInput;
  contextTokens?: number;
  /** The content of `policy.json`, given the model's origin. */
  policy?: (modelOrigin: string) => unknown;
  /** The first entries of `host.files`. */
  hosted?: Record<string, string | null>;
  trusted?: boolean;
  /** Stops at what a new user sees: no settings, folder or session. */
  firstRun?: boolean;
}

/** The built app in a real browser, on a real folder, with a scripted model. */
export class App {
  /** Removed on `close`. */
  readonly scratch = mkdtempSync(join(tmpdir(), 'ax-'));
  readonly folder: DiskFolder;
  readonly host: Host;
  readonly model: ScriptedModel;
  /** Errors that a page threw and nothing caught. */
  readonly errors: Error[] = [];
  /** `window.ax` of `page`. */
  readonly ax = remoteApi((method, args) => this.page.evaluate(callInPage, [method, args] as const));
  page!: Page;
  workspace = '';
  session = '';
  readonly #options: AppOptions;
  #browser!: Browser;

  private constructor(host: Host, model: ScriptedModel, options: AppOptions) {
    this.host = host;
    this.model = model;
    this.folder = diskFolder(join(this.scratch, 'project'), options.files);
    this.#options = options;
  }

  /** Starts the servers. The browser waits for `open`. */
  static async create(options: AppOptions): Promise<App> {
    const app = new App(await serveHost(), await serveModel(options.script ?? []), options);
    for (const [path, content] of Object.entries(options.hosted ?? {})) app.host.files.set(path, content);
    if (options.policy) app.host.files.set('policy.json', JSON.stringify(options.policy(app.model.origin)));
    return app;
  }

  /** Starts the browser, sets the model, opens the folder, and shows a new session. */
  async open() {
    const { firstRun, settings, contextTokens = 128_000, trusted = true } = this.#options;
    await this.start();
    if (firstRun) return;
    const { baseUrl } = this.model;
    await this.ax.updateSettings({
      models: [{ id: 'scripted', api: 'openai-chat', name: 'scripted', baseUrl, apiKey: API_KEY, contextTokens }],
      permissions: { defaultMode: 'acceptEdits' },
      ...settings,
    });
    await this.openFolder(this.folder.path, trusted);
    await this.newSession();
  }

  /** Makes a folder on disk the one that new sessions are created in. */
  async openFolder(path: string, trusted = true) {
    const args = [await folderHandle(this.page, path), { trusted }];
    this.workspace = String(await this.page.evaluate(callInPage, ['openFolder', args] as const));
  }

  /** Creates a session in the folder, and shows it. */
  async newSession() {
    this.session = await this.ax.createSession(this.workspace);
    await this.page.goto(this.url);
  }

  /** The session's address, or the app's while there is none. */
  get url() {
    return this.session ? `${this.host.url}#/session/${this.session}` : this.host.url;
  }

  /** Kills the browser if it runs, and starts it. Another `profile` is a browser that never saw the app. */
  async start({ profile = 'profile', url = this.url, ...look }: Look & { profile?: string; url?: string } = {}) {
    await this.kill();
    this.#browser = await launchBrowser(join(this.scratch, profile), this.host.origin, { ...this.#options, ...look });
    this.page = await this.newTab(url);
  }

  async newTab(url = this.url): Promise<Page> {
    const page = await this.#browser.context.newPage();
    page.on('pageerror', (error) => this.errors.push(error));
    await page.goto(url);
    await page.waitForFunction(() => 'ax' in window);
    return page;
  }

  kill = () => this.#browser?.kill();
  send = (text = 'Do the task.') => this.ax.send(this.session, text);
  answer = (allow: boolean, text?: string) => this.ax.answer(this.session, { allow, text });
  resume = () => this.ax.resume(this.session);
  events = () => this.ax.events(this.session);

  /** The colour scheme and the viewport stay as given. The locale is set at `start`. */
  async screenshot(path: string, { colorScheme, viewport }: Omit<Look, 'locale'> = {}) {
    if (colorScheme) await this.page.emulateMedia({ colorScheme });
    if (viewport) await this.page.setViewportSize(viewport);
    await this.page.screenshot({ path, animations: 'disabled' });
  }

  async close() {
    await Promise.all([this.kill(), this.host.stop(), this.model.stop()]);
    await rm(this.scratch, { recursive: true, force: true, maxRetries: 10 });
  }
}

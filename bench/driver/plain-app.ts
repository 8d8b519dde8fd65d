import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { App, type AppOptions } from '../../test/driver/app.ts';
import { browserPath, FLAGS, killGroup } from '../../test/driver/browser.ts';
import { callInPage, remoteApi } from '../../test/driver/remote-api.ts';
import { Bridge } from './bridge.ts';

const HEADLESS = ['--headless', '--disable-dev-shm-usage', '--window-size=1360,860', '--lang=en-US'];
// Chromium refuses to start as root with its sandbox on.
if (process.getuid?.() === 0) HEADLESS.push('--no-sandbox');

/** The built app in a Chromium with no DevTools client, which would slow large requests. */
export class PlainApp {
  readonly folder: App['folder'];
  readonly host: App['host'];
  readonly model: App['model'];
  readonly workspace: string;
  readonly evaluate: Bridge['evaluate'];
  readonly ax = remoteApi((method, args) => this.evaluate(callInPage, [method, args] as const));
  /** For Chromium's next start. */
  readonly flags: string[] = [];
  readonly #prepared: App;
  readonly #bridge: Bridge;
  #browser: ChildProcess | undefined;

  constructor(prepared: App, bridge: Bridge) {
    this.folder = prepared.folder;
    this.host = prepared.host;
    this.model = prepared.model;
    this.workspace = prepared.workspace;
    this.evaluate = bridge.evaluate.bind(bridge);
    this.#prepared = prepared;
    this.#bridge = bridge;
  }

  /** The browser's process, which leads a group of all of its others. */
  get pid() {
    return this.#browser?.pid;
  }

  /** The session on screen. */
  get session() {
    return this.#prepared.session;
  }

  get profile() {
    return join(this.#prepared.scratch, 'profile');
  }

  get url() {
    return this.#prepared.url;
  }

  async show(session: string) {
    this.#prepared.session = session;
    await this.evaluate((url: string) => location.assign(url), this.url);
  }

  newSession = async () => this.show(await this.ax.createSession(this.workspace));
  send = (text = 'Do the task.') => this.ax.send(this.session, text);
  resume = () => this.ax.resume(this.session);
  events = () => this.ax.events(this.session);

  /** Kills the browser if it runs, and starts it on the session or on a page that leads there. Resolves once `window.ax` is there. */
  async start(url = this.url) {
    await this.kill();
    const args = [...FLAGS, ...HEADLESS, ...this.flags, `--user-data-dir=${this.profile}`, url];
    this.#browser = spawn(browserPath(), args, { detached: true, stdio: 'ignore' });
    this.#browser.once('exit', () => this.#bridge.abandon());
    await this.evaluate(() => true);
  }

  /** SIGKILL. Calls under way reject. */
  async kill() {
    const browser = this.#browser;
    this.#browser = undefined;
    if (!browser?.pid || browser.exitCode !== null || browser.signalCode) return;
    killGroup(browser.pid);
    await once(browser, 'exit');
  }
}

/** Prepares a profile through Playwright, which alone can hand over a folder, then runs `use` without it. */
export async function withPlainApp<Result>(options: AppOptions, use: (app: PlainApp) => Promise<Result>) {
  const prepared = await App.create(options);
  let app: PlainApp | undefined;
  // The browser has its own process group, so Ctrl+C would not reach it.
  const killNow = () => void app?.kill();
  const interrupt = () => process.exit(130);
  process.once('exit', killNow).once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    const bridge = new Bridge(prepared.host);
    await prepared.open();
    await prepared.page.context().close();
    bridge.abandon();
    app = new PlainApp(prepared, bridge);
    await app.start();
    return await use(app);
  } finally {
    process.off('exit', killNow).off('SIGINT', interrupt).off('SIGTERM', interrupt);
    await app?.kill();
    await prepared.close();
  }
}

import { Failure } from '../agent/failure.ts';
import { LIMITS } from '../agent/limits.ts';
import type { Bytes } from '../agent/ports/files.ts';
import { Channel } from './channel.ts';
import type { Family } from './program.ts';
import { Feeder } from './programs/feeder.ts';
import type { ProgramHost, ProgramWorker, ShellHost, ShellWorker } from './protocol.ts';

export interface SandboxOptions {
  /** The app's own address, ending in `/`. */
  baseUrl: string;
  openSandbox(): Promise<MessagePort>;
}

interface Member {
  kind: 'shell' | Family;
  end(): void;
}

export interface Shell extends Member {
  channel: Channel<ShellWorker, ShellHost>;
}

export interface Runner extends Member {
  channel: Channel<ProgramWorker, ProgramHost>;
  feeder: Feeder;
  /** Whose files and code it has held. It serves no one else. */
  realm?: string;
}

/** How many idle workers of each kind are kept warm. */
const KEPT = { shell: 3, js: 3, python: 1 };

/** The sandbox's frame and its workers. Each worker does one job at a time. */
export class Pool {
  readonly #options: SandboxOptions;
  readonly #scripts = new Map<string, string>();
  readonly #alive = new Set<Member>();
  /** The longest unused first. */
  #idle: Member[] = [];
  #frame: Promise<MessagePort> | undefined;
  #warming: Promise<unknown> | undefined;
  #started = 0;

  constructor(options: SandboxOptions) {
    this.#options = options;
  }

  /** Only the runtimes' own files: code in the sandbox chooses the path. */
  async asset(path: string): Promise<Bytes> {
    if (!/^(sandbox|runtimes|assets)(\/\w[\w.-]*)+$/.test(path)) throw new Error(`${path} is not part of a runtime.`);
    const response = await fetch(this.#options.baseUrl + path, { cache: 'no-cache' }).catch(() => undefined);
    if (!response?.ok || response.headers.get('content-type')?.includes('text/html'))
      throw new Failure(
        'failed',
        `The app could not load its file ${path}. Connect to its server, and reload the page.`,
      );
    return new Uint8Array(await response.arrayBuffer());
  }

  async shell(): Promise<Shell> {
    await this.#warming;
    return this.#take<Shell>(({ kind }) => kind === 'shell') ?? this.#startShell();
  }

  async runner(family: Family, realm: string): Promise<Runner> {
    const runner =
      this.#take<Runner>((idle) => idle.kind === family && idle.realm === realm) ??
      this.#take<Runner>((idle) => idle.kind === family && idle.realm === undefined) ??
      (await this.#startRunner(family));
    runner.realm = realm;
    return runner;
  }

  release(member: Member): void {
    if (!this.#alive.has(member)) return;
    this.#idle.push(member);
    const alike = this.#idle.filter(({ kind }) => kind === member.kind);
    if (alike.length > KEPT[member.kind]) alike[0]?.end();
  }

  /** A failure here is met again, and reported, by the next command. */
  async warm(): Promise<void> {
    const fill = async (kind: Member['kind'], start: () => Promise<Member>) => {
      if (!this.#idle.some((idle) => idle.kind === kind)) await start().then((member) => this.release(member), nothing);
    };
    if (this.#warming) return;
    this.#warming = fill('shell', () => this.#startShell());
    await this.#warming;
    this.#warming = undefined;
    await fill('js', () => this.#startRunner('js'));
  }

  /** A frame that ran out of memory dies in silence. If this one does not answer, the next command gets a new one. */
  async checkFrame(): Promise<void> {
    const frame = await this.#frame?.catch(nothing);
    if (!frame) return;
    const timer = setTimeout(() => this.#dropFrame(), LIMITS.sandboxAnswerMs);
    frame.addEventListener('message', () => clearTimeout(timer), { once: true });
    frame.start();
    frame.postMessage({ type: 'ping' });
  }

  #dropFrame(): void {
    for (const member of this.#alive) member.end();
    this.#frame = undefined;
  }

  #take<Taken extends Member>(fits: (idle: Taken) => boolean): Taken | undefined {
    const index = (this.#idle as Taken[]).findLastIndex(fits);
    return index < 0 ? undefined : (this.#idle.splice(index, 1)[0] as Taken);
  }

  #startShell(): Promise<Shell> {
    return this.#start<Shell>('shell', (port, end) => ({ kind: 'shell', channel: new Channel(port), end }));
  }

  #startRunner(kind: Family): Promise<Runner> {
    return this.#start<Runner>('programs', (port, end) => ({
      kind,
      channel: new Channel(port),
      feeder: new Feeder(),
      end,
    }));
  }

  async #start<Started extends Shell | Runner>(
    name: string,
    make: (port: MessagePort, end: () => void) => Started,
  ): Promise<Started> {
    this.#frame ??= this.#options.openSandbox().catch((error) => {
      this.#frame = undefined;
      throw error;
    });
    const [frame, script] = await Promise.all([this.#frame, this.#script(name)]);
    const id = ++this.#started;
    const { port1, port2 } = new MessageChannel();
    const member = make(port1, () => {
      if (!this.#alive.delete(member)) return;
      this.#idle = this.#idle.filter((idle) => idle !== member);
      // A terminated worker runs on for a while, so its port is closed first.
      member.channel.close(new Failure('failed', 'The sandbox stopped answering. Run the command again.'));
      frame.postMessage({ type: 'end', id });
    });
    this.#alive.add(member);
    frame.postMessage({ type: 'start', id, script }, [port2]);
    const timer = setTimeout(() => this.#dropFrame(), LIMITS.sandboxAnswerMs);
    await (member.channel as Shell['channel']).call('ready').finally(() => clearTimeout(timer));
    return member;
  }

  async #script(name: string): Promise<string> {
    const script = this.#scripts.get(name) ?? new TextDecoder().decode(await this.asset(`sandbox/${name}.js`));
    this.#scripts.set(name, script);
    return script;
  }
}

const nothing = (): undefined => undefined;

import { joinBytes } from '../../agent/bytes.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { childOf, ROOTS } from '../file-names.ts';
import type { Process } from '../program.ts';
import launcher from './ax_launch.py?raw';
import platform from './ax_platform.py?raw';
import reports from './ax_reports.py?raw';
import threads from './ax_threads.py?raw';
import { boot } from './boot.ts';
import type { Emscripten, Stream } from './emscripten.ts';
import { type Mounted, mountLayer } from './layer-mount.ts';

/** One run's side of the interpreter. */
interface Guest extends Mounted, Pick<Process, 'cwd' | 'stdin' | 'stdout' | 'stderr'> {
  /** Answers a request from `ax_platform.ask`. Whatever it throws ends the run. */
  answer(request: unknown): unknown;
}

const OWN_MODULES = '/lib/ax';
const SOURCES = { ax_launch: launcher, ax_platform: platform, ax_reports: reports, ax_threads: threads };
const DEVICE_MAJOR = 80;

/**
 * One Python, kept for run after run. Every run starts from a copy of the memory as it was after start-up, so no
 * module or state outlives it. That is also why a run may be ended by throwing straight through the interpreter.
 */
export class Interpreter {
  readonly #emscripten: Emscripten;
  /** The memory after start-up, by the module that was imported on top of it. */
  readonly #images = new Map<string, Uint8Array>();
  readonly #stack: number;
  readonly forgetFiles: () => void;
  #guest: Guest | undefined;
  #input = new Map<string, Bytes>();

  static async start(host: Pick<Process, 'asset'>): Promise<Interpreter> {
    return new Interpreter(await boot(host));
  }

  private constructor(emscripten: Emscripten) {
    const { FS } = emscripten;
    this.#emscripten = emscripten;
    this.#stack = emscripten.stackSave();
    this.forgetFiles = mountLayer(emscripten, ROOTS, () => this.#current);
    const request: Bytes[] = [];
    this.#addDevice('input');
    this.#addDevice('output', (bytes) => this.#current.stdout(bytes));
    this.#addDevice('errors', (bytes) => this.#current.stderr(bytes));
    this.#addDevice('host', (bytes) => {
      request.push(bytes);
      if (bytes.at(-1) !== 10) return;
      const answer = this.#current.answer(JSON.parse(new TextDecoder().decode(joinBytes(request.splice(0)))));
      this.#input.set('host', new TextEncoder().encode(JSON.stringify(answer ?? null)));
    });
    FS.mkdir(OWN_MODULES);
    for (const [name, source] of Object.entries(SOURCES)) FS.writeFile(`${OWN_MODULES}/${name}.py`, source);
    this.#seal('/');
    FS.mkdir('/dev/shm/bytecode');
  }

  get #current(): Guest {
    if (!this.#guest) throw new Error('No Python program is running.');
    return this.#guest;
  }

  /** Memory never shrinks, so an interpreter that has used much is not worth keeping. */
  get isBloated(): boolean {
    return this.#emscripten.HEAPU8.length > LIMITS.keptPythonBytes;
  }

  /** Runs `ax_launch.main`, with `preloaded` already imported. */
  run(guest: Guest, preloaded: 'pytest' | undefined): void {
    const { FS } = this.#emscripten;
    this.#guest = guest;
    this.#input = new Map([['input', guest.stdin]]);
    try {
      this.#reopenStreams();
      FS.chdir('/');
      this.#enter('ax_launch', `import sys; sys.path.append('${OWN_MODULES}'); import ax_launch`);
      if (preloaded) this.#enter(preloaded, `ax_launch.preload('${preloaded}')`);
      FS.chdir(guest.cwd);
      this.#execute('ax_launch.main()');
    } finally {
      this.#emscripten.stackRestore(this.#stack);
      this.#guest = undefined;
      this.forgetFiles();
    }
  }

  /** Goes to the memory image `name`, which the first time is made by running `code`. */
  #enter(name: string, code: string): void {
    const image = this.#images.get(name);
    if (image) this.#emscripten.HEAPU8.set(image);
    else {
      this.#execute(code);
      this.#images.set(name, this.#emscripten.HEAPU8.slice());
    }
  }

  #execute(code: string): void {
    const emscripten = this.#emscripten;
    if (emscripten._PyRun_SimpleString(emscripten.stringToNewUTF8(code)) !== 0)
      throw new Error('Python failed to start.');
  }

  #reopenStreams(): void {
    const { FS } = this.#emscripten;
    for (const stream of FS.streams) if (stream) FS.closeStream(stream.fd);
    FS.open('/dev/input', 'r');
    FS.open('/dev/output', 'w');
    FS.open('/dev/errors', 'w');
  }

  #addDevice(name: string, take?: (bytes: Bytes) => void): void {
    const { FS } = this.#emscripten;
    const device = FS.makedev(DEVICE_MAJOR, FS.readdir('/dev').length);
    FS.registerDevice(device, {
      open: (stream: Stream) => Object.assign(stream, { seekable: false }),
      read: (_stream: Stream, heap: Int8Array, offset: number, length: number) => {
        const left = this.#input.get(name) ?? new Uint8Array();
        heap.set(left.subarray(0, length), offset);
        this.#input.set(name, left.subarray(length));
        return Math.min(length, left.length);
      },
      write: (_stream: Stream, heap: Int8Array, offset: number, length: number) => {
        take?.(new Uint8Array(heap.subarray(offset, offset + length)));
        return length;
      },
    });
    FS.mkdev(`/dev/${name}`, device);
  }

  /** Makes Python's own files read-only: a write there would seem to work, reach no folder, and outlive its run. */
  #seal(path: string): void {
    const { FS } = this.#emscripten;
    if ([...ROOTS, '/dev', '/proc'].includes(path)) return;
    if (FS.isDir(FS.lstat(path).mode)) for (const name of FS.readdir(path).slice(2)) this.#seal(childOf(path, name));
    FS.chmod(path, 0o555);
  }
}

import { absolutePath } from '../../../agent/paths.ts';
import { realTime } from '../event-loop.ts';
import { decodeSource } from '../modules/compile.ts';
import type { Runtime } from '../runtime.ts';
import { setTimeZone } from '../time-zone.ts';
import { toBytes } from './buffer.ts';
import { emitterOf, streamsOf } from './events.ts';
import { fsError } from './fs-errors.ts';

/** The release whose rules modules follow here: it detects module syntax, strips types and can `require` ES modules. */
export const NODE_VERSION = '22.18.0';
export const EXECUTABLE = '/usr/bin/node';

export function defineLazy(owner: object, name: string, make: () => unknown): void {
  const set = (value: unknown) =>
    Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true });
  Object.defineProperty(owner, name, {
    get: () => Reflect.get(set(make()), name),
    set,
    enumerable: true,
    configurable: true,
  });
}

export function loadEnvFile({ host, cwd, process }: Runtime, file: string): void {
  const text = decodeSource(host.files.read(absolutePath(file, cwd)));
  for (const [, name = '', , quoted, bare = ''] of text.matchAll(
    /^\s*(?:export )?([\w.]+) *= *(?:(["'`])([\s\S]*?)\2|([^#\n]*))/gm,
  ))
    process.env[name] ??= quoted ?? bare.trim();
}

export function createProcess(runtime: Runtime) {
  const { host, loop } = runtime;
  const started = realTime.now();
  const nanoseconds = () => BigInt(Math.round(realTime.now() * 1e6));
  const hrtime = ([seconds, rest]: [number, number] = [0, 0]) => {
    const elapsed = Number(nanoseconds()) - seconds * 1e9 - rest;
    return [Math.floor(elapsed / 1e9), elapsed % 1e9];
  };
  const process = Object.assign(new (emitterOf(runtime))(), {
    [Symbol.toStringTag]: 'process',
    argv: [EXECUTABLE, ...runtime.options.argv],
    argv0: 'node',
    execArgv: [],
    execPath: EXECUTABLE,
    env: new Proxy(
      { ...host.env },
      {
        set(env, name, value) {
          // Jest gives its tests a mere copy of the variables.
          if (name === 'TZ' && runtime.options.dialect !== 'jest') setTimeZone(String(value));
          return Reflect.set(env, name, String(value));
        },
      },
    ),
    title: 'node',
    pid: 2,
    ppid: 1,
    platform: 'linux',
    arch: 'wasm32',
    version: `v${NODE_VERSION}`,
    versions: { node: NODE_VERSION },
    release: { name: 'node' },
    features: {},
    config: { variables: {} },
    allowedNodeEnvironmentFlags: new Set(['--require', '-r', '--import', '--conditions', '--no-warnings']),
    exitCode: undefined as number | undefined,
    exit: (code?: number): never => runtime.exit(Number(code ?? process.exitCode ?? 0)),
    cwd: () => runtime.cwd,
    chdir(directory: string) {
      const path = absolutePath(directory, runtime.cwd);
      if (host.files.stat(path)?.kind !== 'directory') throw fsError('ENOENT', 'chdir', directory);
      runtime.cwd = path;
    },
    nextTick: loop.nextTick,
    hrtime: Object.assign(hrtime, { bigint: nanoseconds }),
    uptime: () => (realTime.now() - started) / 1000,
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0, arrayBuffers: 0 }),
    umask: () => 0o22,
    getuid: () => 1000,
    geteuid: () => 1000,
    cpuUsage: () => ({ user: 0, system: 0 }),
    loadEnvFile: (file = '.env') => loadEnvFile(runtime, file),
    getgid: () => 1000,
    emitWarning: (warning: unknown) => host.stderr(`Warning: ${warning}\n`),
    getBuiltinModule: (name: string) => runtime.builtins.idOf(name) && runtime.builtins.require(name),
  });
  for (const [index, name] of (['stdout', 'stderr'] as const).entries())
    defineLazy(process, name, () => {
      const stream = new (streamsOf(runtime).Writable)({
        // Output leaves at once, so it never needs to be held back.
        highWaterMark: 2 ** 30,
        write(chunk, _encoding, done) {
          host[name](toBytes(runtime, chunk));
          done();
        },
      });
      return Object.assign(stream, { fd: index + 1 });
    });
  defineLazy(process, 'stdin', () => {
    const stream = new (streamsOf(runtime).Readable)({
      read() {
        loop.timers.setImmediate(() => {
          if (host.stdin.length > 0) this.push(runtime.Buffer.from(host.stdin));
          this.push(null);
        });
      },
    });
    return Object.assign(stream, { fd: 0 });
  });
  return process;
}

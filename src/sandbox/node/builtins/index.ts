import picomatch from 'picomatch';
import { createDocuments } from '../documents.ts';
import { NO_NETWORK, nodeError, RUN_ELSEWHERE, unavailable } from '../errors.ts';
import type { Runtime } from '../runtime.ts';
import { createBuffer } from './buffer.ts';
import { createChildProcess } from './child-process.ts';
import { createConsole } from './console.ts';
import { createCrypto } from './crypto.ts';
import { createEvents } from './events.ts';
import { createFs } from './fs.ts';
import { createModule } from './module.ts';
import { createProcess } from './process.ts';
import { createReadline } from './readline.ts';
import {
  asyncHooks,
  createTimerPromises,
  diagnosticsChannel,
  os,
  streamConsumers,
  vm,
  webStreams,
} from './small-modules.ts';
import { createTypes, createUtil } from './util.ts';
import { createWorkerThreads } from './worker-threads.ts';
import { createZlib } from './zlib.ts';

const NETWORK = ['dgram', 'dns', 'dns/promises', 'http', 'http2', 'https', 'net', 'tls'];
const OTHER_ABSENT = ['cluster', 'domain', 'inspector', 'repl', 'v8', 'wasi'];
/** Without the prefix, these are packages. */
const PREFIXED = ['test', 'sqlite'];

/** Many packages import a network module that they seldom use, so it is the first use that fails. */
function absent(name: string, advice: string): object {
  const refusal = (key: string) =>
    function refuse() {
      throw unavailable(`${name}.${key}`, advice);
    };
  const isMember = (key: PropertyKey): key is string => typeof key === 'string' && !/^(then|__esModule)$/.test(key);
  return new Proxy<Record<PropertyKey, unknown>>(
    {},
    {
      has: (_, key) => isMember(key),
      get(members, key) {
        if (isMember(key)) members[key] ??= refusal(key);
        return members[key];
      },
    },
  );
}

interface Builtins {
  /** `node:` and the name, if `specifier` names a built-in module. */
  idOf(specifier: string): string | undefined;
  /** Makes the module on first use. */
  require(specifier: string): unknown;
}

export function createBuiltins(runtime: Runtime): Builtins {
  const part = (name: string, key: string) => () => Reflect.get(require(name) as object, key);
  const makers: Record<string, () => unknown> = {
    assert: () => runtime.library('assert/build/assert.js'),
    'assert/strict': part('assert', 'strict'),
    async_hooks: asyncHooks,
    'ax:documents': () => createDocuments(runtime),
    buffer: () => createBuffer(runtime),
    child_process: () => createChildProcess(runtime),
    console: () => createConsole(runtime),
    constants: part('fs', 'constants'),
    crypto: () => createCrypto(runtime),
    diagnostics_channel: diagnosticsChannel,
    events: () => createEvents(runtime),
    fs: () => createFs(runtime),
    'fs/promises': part('fs', 'promises'),
    module: () =>
      createModule(
        runtime,
        Object.keys(makers).filter((name) => !PREFIXED.includes(name)),
      ),
    os,
    path() {
      const path = runtime.library('path-browserify');
      return Object.assign(path, {
        win32: absent('path.win32', 'Paths here are POSIX paths.'),
        toNamespacedPath: String,
        matchesGlob: (name: string, glob: string) => picomatch.isMatch(name, glob),
      });
    },
    'path/posix': () => require('node:path'),
    perf_hooks: () => ({ performance, PerformanceObserver }),
    process: () => createProcess(runtime),
    punycode: () => runtime.library('unenv/node/punycode').default,
    querystring: () => runtime.library('unenv/node/querystring').default,
    readline: () => createReadline(runtime),
    'readline/promises': part('readline', 'promises'),
    stream: () => runtime.library('readable-stream'),
    'stream/consumers': () => streamConsumers(runtime),
    'stream/promises': part('stream', 'promises'),
    'stream/web': webStreams,
    string_decoder: () => runtime.library('string_decoder/lib/string_decoder.js'),
    timers: () => ({ ...runtime.loop.timers, promises: createTimerPromises(runtime) }),
    'timers/promises': part('timers', 'promises'),
    tty: () => ({ isatty: () => false, ReadStream: class {}, WriteStream: class {} }),
    url: () => runtime.library('unenv/node/url').default,
    util: () => createUtil(runtime),
    'util/types': () => createTypes(runtime),
    vm,
    worker_threads: () => createWorkerThreads(runtime),
    zlib: () => createZlib(runtime),
  };
  for (const name of NETWORK) makers[name] = () => absent(name, NO_NETWORK);
  for (const name of [...OTHER_ABSENT, ...PREFIXED]) makers[name] = () => absent(name, RUN_ELSEWHERE);
  const made = new Map<string, unknown>();

  function idOf(specifier: string): string | undefined {
    if (specifier.startsWith('node:')) return specifier;
    return Object.hasOwn(makers, specifier) && !PREFIXED.includes(specifier) ? `node:${specifier}` : undefined;
  }

  function require(specifier: string): unknown {
    const name = specifier.replace(/^node:/, '');
    const make = makers[name];
    if (!make) throw nodeError('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module here: node:${name}`);
    if (!made.has(name)) made.set(name, make());
    return made.get(name);
  }

  return { idOf, require };
}

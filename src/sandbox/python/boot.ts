import { unzipSync } from 'fflate';
import type { Bytes } from '../../agent/ports/files.ts';
import { loadPack } from '../node/packs.ts';
import { setGlobals } from '../node/realm.ts';
import type { Process } from '../program.ts';
import type { Emscripten } from './emscripten.ts';

/** Nothing is ever requested from here: the look-up below answers. */
const INDEX_URL = 'https://pyodide.invalid/';
const WHEELS_DIRECTORY = '/lib/wheels';

/**
 * Starts Pyodide from the app's own files. Python has its workers to itself, so the globals that Pyodide needs stay
 * replaced.
 */
export async function boot(host: Pick<Process, 'asset'>): Promise<Emscripten> {
  const [open, wasm, library, wheels] = await Promise.all([
    loadPack(host, 'pyodide'),
    host.asset('runtimes/pyodide.asm.wasm'),
    host.asset('runtimes/python_stdlib.zip'),
    host.asset('runtimes/python-wheels.zip'),
  ]);
  const contents = new Map<string, Bytes>([
    [`${INDEX_URL}pyodide.asm.wasm`, wasm],
    [`${INDEX_URL}python_stdlib.zip`, library],
  ]);
  // Pyodide runs only where it finds a module worker: a worker's scope, without `importScripts` or Node's `process`.
  setGlobals({
    process: undefined,
    importScripts: undefined,
    location: new URL(INDEX_URL),
    WorkerGlobalScope: Object,
    fetch: async (url: URL) =>
      new Response(contents.get(String(url)), { headers: { 'content-type': 'application/wasm' } }),
  });
  const pack = open(() => undefined);
  const pyodide = await pack('pyodide/pyodide.mjs').loadPyodide({
    indexURL: INDEX_URL,
    createPyodideModule: pack('pyodide/pyodide.asm.mjs').default,
    lockFileContents: pack('pyodide/pyodide-lock.json'),
    jsglobals: { setTimeout, clearTimeout },
    env: { PYTHONINSPECT: '', PYTHONUTF8: '1' },
  });
  contents.clear();
  const emscripten: Emscripten = Reflect.get(pyodide, '_module');
  emscripten.FS.mkdir(WHEELS_DIRECTORY);
  for (const [name, bytes] of Object.entries(unzipSync(wheels)))
    emscripten.FS.writeFile(`${WHEELS_DIRECTORY}/${name}`, bytes);
  return emscripten;
}

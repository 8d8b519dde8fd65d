import { Failure } from '../../agent/failure.ts';
import { parentOf } from '../file-names.ts';
import { pathOf } from './builtins/fs-paths.ts';
import type { Runtime } from './runtime.ts';

type Entry = typeof import('./documents-entry.ts');
type Library = ReturnType<Entry['documentLibrary']>;

const CALLS = ['read', 'write', 'edit', 'readTable', 'readSheets', 'writeSheets'] satisfies (keyof Library)[];

/** The library fetches its font and its CMaps by URL. Only the path of one counts here. */
const APP_URL = 'https://app.invalid/';

let evaluate: ((appUrl: string, fetch: (url: URL) => Promise<Response>) => Entry) | undefined;

async function open({ host, options }: Runtime): Promise<Library> {
  const code = async () => new TextDecoder().decode(await host.asset('runtimes/documents.js'));
  evaluate ??= new Function('appUrl', 'fetch', `${await code()};return exported`) as NonNullable<typeof evaluate>;
  return evaluate(APP_URL, async ({ pathname }) => new Response(await host.asset(pathname.slice(1)))).documentLibrary({
    async read(path) {
      await host.files.load([path]);
      if (!host.files.stat(path))
        throw Object.assign(new Failure('not-found', `There is no file ${path}.`), { code: 'ENOENT' });
      options.onRead?.(path);
      return host.files.read(path);
    },
    async write(path, bytes) {
      await host.files.load([parentOf(path)]);
      host.files.write(path, bytes);
    },
  });
}

/** The module `ax:documents`. Every call is asynchronous, so the library is loaded by the first. */
export function createDocuments(runtime: Runtime): Library {
  let opening: Promise<Library> | undefined;
  const call =
    (name: keyof Library) =>
    (path: string, ...rest: unknown[]) => {
      opening ??= open(runtime);
      return runtime.loop.hold(
        opening.then((library) => Reflect.apply(library[name], undefined, [pathOf(runtime, path), ...rest])),
      );
    };
  return Object.fromEntries(CALLS.map((name) => [name, call(name)])) as Library;
}

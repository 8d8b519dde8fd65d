// The test environments that have a DOM. Each is the folder's own package, whose window is laid over the globals.
import { unavailable } from '../node/errors.ts';
import { setGlobals } from '../node/realm.ts';
import type { Runtime } from '../node/runtime.ts';

export interface Environment {
  name: string;
  /** For the window's constructor. */
  options: { url?: string; html?: string; customExportConditions?: string[] };
}

type DomWindow = Record<PropertyKey, unknown> & EventTarget;
type Dom = Record<
  string,
  new (
    ...args: unknown[]
  ) => DomWindow & { sendTo?(to: object): void; forwardTo?(to: object): void }
>;

/** What stays the runtime's. A window's own versions of these call the global ones, or are missing parts. */
const KEPT =
  /^(_.*|constructor|globalThis|global|undefined|NaN|Infinity|eval|console|process|performance|crypto|atob|btoa|structuredClone|queueMicrotask|(set|clear)(Timeout|Interval|Immediate)|Text(De|En)coder|Buffer|fetch)$/;
const SELVES = ['window', 'self', 'top', 'parent'];

function jsdomWindow({ JSDOM, VirtualConsole }: Dom, { html = '<!DOCTYPE html>', ...options }: Environment['options']) {
  if (!JSDOM || !VirtualConsole) throw new Error('This version of jsdom is too old.');
  const virtualConsole = new VirtualConsole();
  (virtualConsole.forwardTo ?? virtualConsole.sendTo)?.call(virtualConsole, console);
  const jsdom = new JSDOM(html, { pretendToBeVisual: true, ...options, virtualConsole });
  setGlobals({ jsdom });
  return jsdom.window as DomWindow;
}

function happyWindow({ GlobalWindow, Window }: Dom, options: Environment['options']) {
  const Maker = GlobalWindow ?? Window;
  if (!Maker) throw new Error('This version of happy-dom is too old.');
  return new Maker({ ...options, console, settings: { ...Object(options).settings, disableErrorCapturing: true } });
}

const WINDOWS = { jsdom: jsdomWindow, 'happy-dom': happyWindow };

function layOverGlobals(window: DomWindow): void {
  const owners: object[] = [];
  for (let owner = window; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner))
    owners.unshift(owner);
  for (const owner of owners)
    for (const key of Reflect.ownKeys(owner)) {
      if (typeof key === 'string' ? KEPT.test(key) : key === Symbol.toStringTag) continue;
      const { get, value } = Reflect.getOwnPropertyDescriptor(owner, key) ?? {};
      const isMethod = typeof value === 'function' && /^[a-z]/.test(String(key));
      const place = get
        ? {
            get: () => window[key],
            set: (next: unknown) => Reflect.set(window, key, next) || setGlobals({ [key]: next }),
          }
        : { value: isMethod ? value.bind(window) : value, writable: true };
      Reflect.defineProperty(globalThis, key, { ...place, configurable: true });
    }
  setGlobals(Object.fromEntries(SELVES.map((name) => [name, globalThis])));
  Reflect.defineProperty(Object(window.document), 'defaultView', { value: globalThis, configurable: true });
}

/** An error in an event handler fails the test, unless the test listens for errors itself. */
function passOnErrors({ loop }: Runtime, window: DomWindow): void {
  const listeners = new Set<unknown>();
  window.addEventListener('error', (event) => {
    const { error } = event as ErrorEvent;
    if (error && listeners.size === 0)
      loop.call(() => {
        throw error;
      });
  });
  for (const [name, change] of [
    ['addEventListener', 'add'],
    ['removeEventListener', 'delete'],
  ] as const) {
    const original = window[name].bind(window);
    window[name] = (...args: Parameters<EventTarget['addEventListener']>) => {
      if (args[0] === 'error') listeners[change](args[1]);
      original(...args);
    };
  }
}

/** Call it before any mock or alias is in place: neither applies to the DOM's own modules. */
export async function openEnvironment(runtime: Runtime, { name, options }: Environment, root: string): Promise<void> {
  if (/^(jest-environment-)?node$/.test(name)) return;
  const { loader } = runtime;
  const library = /^(?:jest-environment-|@)?(jsdom|happy-dom)(?:\/jest-environment)?$/.exec(name)?.[1];
  if (library !== 'jsdom' && library !== 'happy-dom')
    throw unavailable(`The test environment "${name}"`, 'Only node, jsdom and happy-dom are.');
  const isJest = runtime.options.dialect === 'jest';
  const project = `${root}/[environment]`;
  // Under Jest the library is a dependency of the environment's package.
  const wrapper = library === 'jsdom' ? 'jest-environment-jsdom' : '@happy-dom/jest-environment';
  const manifest = isJest && (await loader.locate(`${wrapper}/package.json`, project));
  const dom = await loader.import(library, manifest || project);
  const url = isJest ? 'http://localhost/' : 'http://localhost:3000/';
  const window = WINDOWS[library](dom as Dom, { url, ...options });
  passOnErrors(runtime, window);
  layOverGlobals(window);
  if (isJest) loader.resolver.conditions = options.customExportConditions ?? ['browser'];
}

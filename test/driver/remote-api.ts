import type { Api } from '../../src/worker/api.ts';

/** `window.ax` as seen from Node: each method hands its name and arguments to `invoke`. */
export const remoteApi = (invoke: (method: string, args: unknown[]) => Promise<unknown>): Api =>
  new Proxy({} as Api, {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        invoke(method, args),
  });

/** Runs in the page. */
export const callInPage = ([method, args]: readonly [string, unknown[]]): unknown =>
  Reflect.get(window, 'ax')[method](...args);

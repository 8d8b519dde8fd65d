import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { NAME_SHIM } from '../../test/driver/browser.ts';
import { DIST, type Host } from '../../test/driver/host.ts';
import { sendJson } from '../../test/driver/loopback.ts';

interface Order {
  source: string;
  resolve(value: never): void;
  reject(error: Error): void;
}

/** Runs functions in the page over plain HTTP, through one script that the host adds to `index.html`. */
export class Bridge {
  readonly #orders = new Map<number, Order>();
  #unsent: number[] = [];
  #listener: ServerResponse | undefined;
  #lastId = 0;

  constructor({ files }: Host) {
    const page = readFileSync(join(DIST, 'index.html'), 'utf8');
    files.set('index.html', page.replace('</head>', '<script type="module" src="bench/bridge.js"></script></head>'));
    files.set('bench/bridge.js', readFileSync(new URL('bridge.js', import.meta.url), 'utf8'));
    files.set('bench/next', ({ response }) => {
      this.#listener = response;
      this.#handOver();
    });
    files.set('bench/order', ({ request, response }) => {
      const order = this.#orders.get(Number(request.url?.split('?')[1]));
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(order?.source);
    });
    files.set('bench/done', ({ body, response }) => {
      const { id, value, error } = JSON.parse(body);
      if (error === undefined) this.#orders.get(id)?.resolve(value as never);
      else this.#orders.get(id)?.reject(new Error(error));
      this.#orders.delete(id);
      response.end();
    });
  }

  /** `run` closes over nothing, and its argument and result are JSON. */
  evaluate<Argument, Result>(run: (argument: Argument) => Result, argument?: Argument): Promise<Awaited<Result>> {
    const source = `${NAME_SHIM} export default () => (${run})(${JSON.stringify(argument)});`;
    return new Promise((resolve, reject) => {
      this.#orders.set(++this.#lastId, { source, resolve, reject });
      this.#unsent.push(this.#lastId);
      this.#handOver();
    });
  }

  /** The page is gone: whatever it was still doing rejects. */
  abandon() {
    for (const order of this.#orders.values()) order.reject(new Error('The browser was killed.'));
    this.#orders.clear();
    this.#unsent = [];
    this.#listener = undefined;
  }

  #handOver() {
    if (!this.#listener || this.#listener.destroyed || !this.#unsent.length) return;
    sendJson(this.#listener, this.#unsent.shift());
    this.#listener = undefined;
  }
}

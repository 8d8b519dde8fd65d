// Calls over a port. Comlink would let the far side reach any property of what is exposed, and here the far side
// runs the model's code.
import { messageOf } from '../agent/failure.ts';

type Message =
  | { id: number; method: string; args: never[] }
  | { id: number; value: unknown }
  | { id: number; error: string; code: unknown };

type Methods<T> = { [Name in keyof T]: (...args: never[]) => unknown };
type Arguments<T> = T extends (...args: infer A) => unknown ? A : never;
type Answer<T> = T extends (...args: never[]) => infer R ? Awaited<R> : never;

export class Channel<Far extends Methods<Far>, Near extends Methods<Near>> {
  /** What the far side may call now. */
  serving: Near | undefined;
  readonly #port: MessagePort;
  readonly #post: (message: Message) => void;
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #calls = 0;
  #closed: Error | undefined;

  constructor(port: MessagePort) {
    this.#port = port;
    this.#post = port.postMessage.bind(port);
    port.onmessage = ({ data }) => void this.#receive(data);
  }

  call<Name extends keyof Far & string>(method: Name, ...args: Arguments<Far[Name]>): Promise<Answer<Far[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw this.#closed;
      const id = ++this.#calls;
      this.#post({ id, method, args: args as never[] });
      this.#waiting.set(id, { resolve: resolve as (value: unknown) => void, reject });
    });
  }

  close(reason: Error): void {
    this.#closed = reason;
    this.serving = undefined;
    this.#port.close();
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }

  async #receive(message: Message): Promise<void> {
    if (typeof message !== 'object' || message === null) return;
    const { id } = message;
    if (!('method' in message)) {
      const waiting = this.#waiting.get(id);
      this.#waiting.delete(id);
      if ('value' in message) waiting?.resolve(message.value);
      else waiting?.reject(Object.assign(new Error(message.error), { code: message.code }));
      return;
    }
    try {
      if (!this.serving || !Object.hasOwn(this.serving, message.method)) throw new Error('The command has ended.');
      this.#post({ id, value: await this.serving[message.method as keyof Near](...message.args) });
    } catch (error) {
      this.#post({ id, error: messageOf(error), code: (error as { code?: unknown } | undefined)?.code });
    }
  }
}

/** In a sandbox worker: waits for the port that the frame hands over, and serves on it. */
export function serveWorker<Far extends Methods<Far>, Near extends Methods<Near>>(
  methods: (channel: Channel<Far, Near>) => Near,
): void {
  self.onmessage = ({ ports: [port] }) => {
    self.onmessage = null;
    const channel = new Channel<Far, Near>(port as MessagePort);
    channel.serving = methods(channel);
  };
}

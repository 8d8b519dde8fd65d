import type { Readable, Writable } from 'node:stream';
import type { Runtime } from '../runtime.ts';
import { emitterOf, streamsOf } from './events.ts';

type Source = Readable | { input: Readable; output?: Writable; prompt?: string };

export function createReadline(runtime: Runtime) {
  class Interface extends emitterOf(runtime) {
    readonly #input: Readable;
    readonly #output: Writable | undefined;
    #prompt: string;
    #answer: ((line: string) => void) | undefined;
    closed = false;

    constructor(source: Source, output?: Writable) {
      super();
      const options = 'input' in source ? source : { input: source, output };
      this.#input = options.input;
      this.#output = options.output;
      this.#prompt = options.prompt ?? '> ';
      const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
      let rest = '';
      this.#input.on('data', (chunk: string | Uint8Array) => {
        const lines = (typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true })).split('\n');
        lines[0] = rest + lines[0];
        rest = lines.pop() ?? '';
        for (const line of lines) this.#take(line);
      });
      this.#input.on('error', (error) => this.emit('error', error));
      this.#input.on('end', () => {
        if (rest) this.#take(rest);
        this.close();
      });
    }

    #take(raw: string): void {
      const line = raw.replace(/\r$/, '');
      const answer = this.#answer;
      this.#answer = undefined;
      if (answer) answer(line);
      else this.emit('line', line);
    }

    question(query: string, answer: (line: string) => void): unknown {
      this.#answer = answer;
      return this.#output?.write(query);
    }

    setPrompt(prompt: string): void {
      this.#prompt = prompt;
    }

    prompt = () => this.#output?.write(this.#prompt);
    pause = () => this.#input.pause();
    resume = () => this.#input.resume();

    close(): void {
      if (this.closed) return;
      this.closed = true;
      this.pause();
      this.emit('close');
    }

    [Symbol.asyncIterator]() {
      const lines = new (streamsOf(runtime).Readable)({ objectMode: true, read() {} });
      this.on('line', (line) => lines.push(line));
      this.on('close', () => lines.push(null));
      this.on('error', (error) => lines.destroy(error));
      return lines[Symbol.asyncIterator]();
    }
  }

  class PromisingInterface extends Interface {
    override question(query: string): Promise<string> {
      return new Promise((resolve) => super.question(query, resolve));
    }
  }

  const moduleOf = (Type: typeof Interface) => ({
    Interface: Type,
    createInterface: (source: Source, output?: Writable) => new Type(source, output),
  });
  // There is no terminal, so there is no cursor to move.
  const ignore = () => true;
  return {
    ...moduleOf(Interface),
    promises: moduleOf(PromisingInterface),
    clearLine: ignore,
    cursorTo: ignore,
    moveCursor: ignore,
  };
}

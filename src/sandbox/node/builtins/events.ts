import type { EventEmitter } from 'node:events';
import type { Runtime } from '../runtime.ts';

export const emitterOf = ({ builtins }: Runtime) => builtins.require('events') as typeof EventEmitter;
export const streamsOf = ({ builtins }: Runtime) => builtins.require('stream') as typeof import('node:stream');

export function createEvents(runtime: Runtime) {
  return Object.assign(runtime.library('events/events.js'), {
    getEventListeners: (emitter: EventEmitter, name: string) => emitter.listeners(name),
    setMaxListeners() {},
    getMaxListeners: (emitter: Partial<EventEmitter>) => emitter.getMaxListeners?.() ?? 0,
    captureRejectionSymbol: Symbol.for('nodejs.rejection'),
    addAbortListener(signal: AbortSignal, listener: () => void) {
      if (signal.aborted) queueMicrotask(listener);
      else signal.addEventListener('abort', listener, { once: true });
      return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
    },
    on(emitter: EventEmitter, name: string, options?: { signal?: AbortSignal }) {
      const queue = new (streamsOf(runtime).Readable)({ objectMode: true, read() {}, ...options });
      const push = (...args: unknown[]) => queue.push(args);
      const fail = (error: Error) => queue.destroy(error);
      emitter.on(name, push).on('error', fail);
      return queue.on('close', () => emitter.off(name, push).off('error', fail))[Symbol.asyncIterator]();
    },
  });
}

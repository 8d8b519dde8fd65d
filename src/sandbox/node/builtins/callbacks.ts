import { nodeError } from '../errors.ts';
import type { Runtime } from '../runtime.ts';

type Callback = (error: unknown, ...results: unknown[]) => void;

/** The callback form of a synchronous function. `results` turns what it returns into the callback's arguments. */
export function withCallback(
  { loop }: Runtime,
  work: (...args: never[]) => unknown,
  results = (result: unknown, _args: unknown[]) => [result],
) {
  return (...args: unknown[]): void => {
    const callback = args.pop() as Callback;
    if (typeof callback !== 'function')
      throw nodeError('ERR_INVALID_ARG_TYPE', 'The "callback" argument must be of type function.', TypeError);
    try {
      loop.timers.setImmediate(callback as never, null, ...results(work(...(args as never[])), args));
    } catch (error) {
      loop.timers.setImmediate(callback as never, error);
    }
  };
}

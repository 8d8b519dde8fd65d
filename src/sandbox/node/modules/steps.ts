import { nodeError } from '../errors.ts';

/** Work that yields each promise that it waits for, so that `require` and `import` can share it. */
export type Steps<Result> = Generator<Promise<unknown>, Result, unknown>;

export function* wait<Value>(value: Value | Promise<Value>): Steps<Value> {
  return (value instanceof Promise ? yield value : value) as Value;
}

export function runNow<Result>(steps: Steps<Result>): Result {
  let step = steps.next();
  while (!step.done)
    step = steps.throw(
      nodeError('ERR_REQUIRE_ASYNC_MODULE', 'require() cannot load a module that has top-level await. Use import().'),
    );
  return step.value;
}

/** Runs at once, up to the first promise. The result is boxed, since a module may export `then`. */
export async function runAsync<Result>(
  steps: Steps<Result>,
  first?: IteratorResult<Promise<unknown>, Result>,
): Promise<{ value: Result }> {
  let step = first ?? steps.next();
  while (!step.done)
    step = await step.value.then(
      (value) => steps.next(value),
      (error) => steps.throw(error),
    );
  return { value: step.value };
}

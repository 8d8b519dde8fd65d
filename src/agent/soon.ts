/** At once where it is known, since a promise for each of a folder's directories costs more than the work on it. */
export type Soon<Value> = Value | Promise<Value>;

export const whenKnown = <Value, Result>(value: Soon<Value>, use: (value: Value) => Soon<Result>): Soon<Result> =>
  value instanceof Promise ? value.then(use) : use(value);

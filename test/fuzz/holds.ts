import fc from 'fast-check';

const { FUZZ_SEED = '1', FUZZ_RUNS = '150' } = process.env;

/** Seeded and quick, unless `FUZZ_SEED` and `FUZZ_RUNS` ask for a longer search. */
export const holds = <Value>(values: fc.Arbitrary<Value>, check: (value: Value) => void | Promise<void>) =>
  fc.assert(
    fc.asyncProperty(values, async (value) => {
      await check(value);
    }),
    { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS) },
  );

export const textOf = (pieces: string[], maxLength = 12): fc.Arbitrary<string> =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((all) => all.join(''));

/** Keys that mean something to JavaScript itself. */
export const SPECIAL_KEYS = ['__proto__', 'constructor', 'prototype', 'toString', 'valueOf', 'length', '0'];

/** JSON whose keys and strings are mostly those that a parser looks for. */
export function jsonOf(keys: string[], strings: fc.Arbitrary<string>): fc.Arbitrary<unknown> {
  const leaf = fc.oneof(strings, strings, fc.constantFrom(null, true, false, 0, -1, 1.5, 1e21));
  const key = fc.constantFrom(...keys, ...keys, ...SPECIAL_KEYS);
  return fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      leaf,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
    ),
  })).value;
}

/** `whole` with one of its parts, at any depth, replaced by one of `others` or taken out. */
export function withOnePartChanged(whole: unknown, others: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> {
  const pathsIn = (value: unknown): string[][] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
      : [];
  return fc.tuple(fc.constantFrom(...pathsIn(whole)), fc.option(others, { nil: undefined })).map(([path, other]) => {
    const copy = structuredClone(whole);
    path.slice(0, -1).reduce((from, key) => from[key], copy)[path.at(-1)] = other;
    return JSON.parse(JSON.stringify(copy));
  });
}

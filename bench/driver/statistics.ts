/** The value that `share` of the values do not exceed, by nearest rank. */
function percentile(values: number[], share: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)];
  if (value === undefined) throw new Error('Nothing was measured.');
  return value;
}

export const median = (values: number[]) => percentile(values, 0.5);

export const quartiles = (values: number[]) => [percentile(values, 0.25), percentile(values, 0.75)];

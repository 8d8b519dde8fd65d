/** An indent as the model wrote it, and the one that the file has on that line. */
export type IndentPair = [written: string, actual: string];

const widthOf = (indent: string): number => indent.replaceAll('\t', '    ').length;

/**
 * Learns from matched lines how the model's indents map to the file's, and carries that over to any other indent.
 * Undefined when the lines do not agree on a mapping.
 */
export function indentTranslator(pairs: IndentPair[], fileUsesTabs: boolean): ((indent: string) => string) | undefined {
  const known = new Map(pairs);
  if (pairs.some(([written, actual]) => known.get(written) !== actual)) return undefined;
  if (pairs.every(([written, actual]) => written === actual)) return (indent) => indent;
  const points = [...known].map(([written, actual]) => [widthOf(written), widthOf(actual)] as const);
  points.sort((one, other) => one[0] - other[0]);
  const [fromLow, toLow] = points[0] ?? [0, 0];
  const [fromHigh, toHigh] = points.at(-1) ?? [0, 0];
  const usesTabs = pairs.some(([, actual]) => actual) ? pairs.some(([, actual]) => actual[0] === '\t') : fileUsesTabs;
  // One depth alone shows a change of unit only where spaces stood for tabs.
  const spacesForTabs = usesTabs && fromLow > 0 && pairs[0]?.[0][0] === ' ';
  const scale = fromHigh > fromLow ? (toHigh - toLow) / (fromHigh - fromLow) : spacesForTabs ? toLow / fromLow : 1;
  if (scale <= 0) return undefined;
  return (indent) => {
    const width = Math.max(0, toLow + (widthOf(indent) - fromLow) * scale);
    return known.get(indent) ?? (usesTabs ? '\t'.repeat(Math.round(width / 4)) : ' '.repeat(Math.round(width)));
  };
}

import type { Row, Side } from '../driver/report.ts';
import { median } from '../driver/statistics.ts';
import type { Contestant } from './contestant.ts';

/** Each agent's samples, in the order in which they were entered: ours comes first. */
export function sidesOf<Result>(results: Map<Contestant, Result[]>, samples: (result: Result) => number | number[]) {
  const [ours, ...peers] = [...results].map(([{ name }, runs]): Side => ({ name, samples: runs.flatMap(samples) }));
  if (!ours) throw new Error('Nothing was measured.');
  return { ours, peers };
}

/** Sets a row against the peer of that name, or else against the best one. */
export function versus(row: Row & { peers: Side[] }, name?: string): Row {
  const ranked = row.peers.toSorted((a, b) => median(a.samples) - median(b.samples));
  return { ...row, against: ranked.find((peer) => !name || peer.name === name) };
}

import { hashOf } from '../hash.ts';
import type { Report } from '../log/records.ts';
import type { Layer } from '../ports/files.ts';

/** Binds reports to the files that they ran on: it changes when one of those does, by whatever program. */
export async function stampOf(layer: Layer, reports: Report[]): Promise<string> {
  const paths = [...new Set(reports.flatMap(({ loaded }) => loaded))].sort();
  const stats = await Promise.all(paths.map((path) => layer.stat(path).catch(() => undefined)));
  const versions = stats.map((stat, index) => `${paths[index]} ${stat?.size} ${stat?.modified}`);
  return (await hashOf(new TextEncoder().encode(versions.join('\n')))).slice(0, 16);
}

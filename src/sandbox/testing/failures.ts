import { LIMITS } from '../../agent/limits.ts';
import { shortPath } from '../../agent/paths.ts';
import { stripColours } from '../node/builtins/util.ts';
import type { Runtime } from '../node/runtime.ts';
import { isDependency, placesOf, quotePlace } from '../node/stack.ts';

const CALLERS_SHOWN = 3;

/** What went wrong and where, in the folder's own code if it can. `detail` is what the message leaves out, such as a diff. */
export function describeFailure(runtime: Runtime, error: unknown, detail = ''): string {
  if (!(error instanceof Error)) return `Thrown: ${runtime.inspect(error)}`;
  const title = /^(Error|JestAssertionError)$/.test(error.name) ? '' : `${error.name}: `;
  const cause = error.cause instanceof Error ? `\nCaused by ${error.cause}` : '';
  const text =
    stripColours(`${title}${error.message}\n${detail}`)
      .replace(/\n\s*\n/g, '\n')
      .trim() + cause;
  const cut = text.length > LIMITS.testMessageCharacters ? `${text.slice(0, LIMITS.testMessageCharacters)}…` : text;
  const places = placesOf(error);
  const [place = places[0], ...callers] = places.filter(({ file }) => !isDependency(file));
  const lines = new Set(callers.map(({ file, line }) => `at ${shortPath(file)}:${line}`));
  if (place) lines.delete(`at ${shortPath(place.file)}:${place.line}`);
  return [
    cut,
    ...(place ? [`at ${quotePlace(runtime.host.files, place)}`] : []),
    ...[...lines].slice(0, CALLERS_SHOWN),
  ].join('\n');
}

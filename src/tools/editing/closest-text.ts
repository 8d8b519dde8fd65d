import { distance } from 'fastest-levenshtein';

const COMPARED_CHARACTERS = 200;
const COMPARED_LINES = 3;
const SHOWN_LINES = 20;

const likeness = (one: string, other: string): number =>
  other.includes(one)
    ? 1
    : 1 -
      distance(one, other.slice(0, COMPARED_CHARACTERS)) /
        Math.max(one.length, Math.min(other.length, COMPARED_CHARACTERS));

/** The lines that are most like `wanted`, with the number of the first. Undefined when none is much like it. */
export function closestText(lines: string[], wanted: string): { line: number; text: string } | undefined {
  const wantedLines = wanted.replace(/^\n+|\n$/g, '').split('\n');
  const probes = wantedLines
    .map((line, offset) => ({ offset, text: line.trim().slice(0, COMPARED_CHARACTERS) }))
    .filter(({ text }) => text)
    .sort((one, other) => other.text.length - one.text.length)
    .slice(0, COMPARED_LINES);
  let best = { start: -1, score: 0.4 * probes.length };
  for (let start = 0; start < lines.length; start++) {
    let score = 0;
    for (const { offset, text } of probes) score += likeness(text, lines[start + offset]?.trim() ?? '');
    if (score > best.score) best = { start, score };
  }
  if (best.start < 0) return undefined;
  const shown = lines.slice(best.start, best.start + Math.min(wantedLines.length, SHOWN_LINES));
  return { line: best.start + 1, text: shown.map((line) => line.slice(0, 2 * COMPARED_CHARACTERS)).join('\n') };
}

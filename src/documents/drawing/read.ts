import { labelled, printTable } from '../markdown/print.ts';
import type { Archive } from '../package/archive.ts';
import { type Part, relatedParts } from '../package/relationships.ts';
import { attribute, child, type Element, find, textOf } from '../package/xml.ts';

const wordsOf = (element: Element | undefined): string => find(element, 't', 'v').map(textOf).join('');

function pointsOf(element: Element | undefined): Map<string | undefined, string> {
  const points = find(find(element, 'lvl')[0] ?? element, 'pt');
  return new Map(points.map((point) => [attribute(point, 'idx'), wordsOf(point)]));
}

/** A chart as its titles and the table of the values that it last showed. */
function printChart(root: Element): string {
  const titles = find(root, 'title').map(wordsOf).filter(Boolean).join(' / ');
  const series = find(root, 'ser');
  const categories = pointsOf(child(series[0], 'cat') ?? child(series[0], 'xVal'));
  const values = series.map((each) => pointsOf(child(each, 'val') ?? child(each, 'yVal')));
  const indexes = new Set([...categories.keys(), ...values.flatMap((points) => [...points.keys()])]);
  const rows = [...indexes].map((index) => [categories.get(index), ...values.map((points) => points.get(index))]);
  const header = ['', ...series.map((each) => wordsOf(child(each, 'tx')))];
  return labelled('Chart', [titles, rows.length > 0 ? printTable([header, ...rows]) : '']) || '[Chart]';
}

/** The lines of text in shapes, or in a SmartArt diagram. */
export const shapeLines = (root: Element): string[] =>
  find(root, 'p').map((paragraph) => find(paragraph, 't').map(textOf).join(''));

/** The charts and SmartArt diagrams that a part points to, as Markdown, by relationship id. */
export async function readGraphics(archive: Archive, from: Part): Promise<Map<string, string>> {
  const graphics = new Map<string, string>();
  for (const { name, root } of await relatedParts(archive, from, 'chart', 'chartEx', 'diagramData')) {
    const items = () => shapeLines(root).flatMap((line) => (line.trim() ? `- ${line}` : []));
    const text = root.name === 'chartSpace' ? printChart(root) : labelled('Diagram', items());
    for (const { id, target } of from.relationships) if (target === name) graphics.set(id, text);
  }
  return graphics;
}

/** The Markdown of each chart and diagram that is placed under `element`. */
export const graphicsIn = (element: Element, graphics: Map<string, string>): string[] =>
  find(element, 'chart', 'relIds').map(
    (each) => graphics.get(attribute(each, ':id') ?? attribute(each, ':dm') ?? '') ?? '',
  );

/** A picture, by the description that its author gave it. */
export function printPicture(properties: Element | undefined): string {
  const description = attribute(properties, 'descr')?.replace(/\s+/g, ' ').trim();
  return description ? `[Image: ${description}]` : '[Image]';
}

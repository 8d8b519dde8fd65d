import hljs from 'highlight.js/lib/common';

const MOST_CHARACTERS = 100_000;
const PIECE_LINES = 20;

/** Highlighted lines in pieces, each of which ends outside any comment or string. */
function piecesOf(html: string): string[][] {
  const pieces: string[][] = [[]];
  let depth = 0;
  for (const line of html.split(/(?<=\n)/)) {
    if (depth === 0 && (pieces.at(-1)?.length ?? 0) >= PIECE_LINES) pieces.push([]);
    pieces.at(-1)?.push(line);
    for (const [tag] of line.matchAll(/<\/?/g)) depth += tag === '<' ? 1 : -1;
  }
  return pieces;
}

/**
 * Gives pieces of HTML in which all of the text is escaped, or undefined for an unknown language or a text too long to
 * be quick. While each text extends the one before it, only the last piece is read again.
 */
export function createHighlighter(language: string): (text: string) => string[] | undefined {
  let settled: string[] = [];
  let settledText = '';
  return (text) => {
    if (text.length > MOST_CHARACTERS || !hljs.getLanguage(language)) return undefined;
    if (!text.startsWith(settledText)) [settled, settledText] = [[], ''];
    const rest = text.slice(settledText.length);
    const pieces = piecesOf(hljs.highlight(rest, { language, ignoreIllegals: true }).value);
    const last = pieces.pop() ?? [];
    settled = [...settled, ...pieces.map((lines) => lines.join(''))];
    settledText += rest.split(/(?<=\n)/, pieces.flat().length).join('');
    return [...settled, last.join('')];
  };
}

const LINE_END = /\r\n?|\n/g;

/** The line end in use at a position: that of its own line, else of the line before. */
export function lineEndAt(text: string, position: number): string {
  const next = new RegExp(LINE_END);
  next.lastIndex = position;
  const own = next.exec(text);
  if (own) return own[0];
  const last = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
  return text.endsWith('\r\n', last + 1) ? '\r\n' : (text[last] ?? '\n');
}

/** `text` with the line ends of `old`: a line that was there keeps its own, and a new one takes the commonest. */
export function withLineEndsOf(old: string, text: string): string {
  const counts = new Map<string, number>();
  const byLine = new Map<string, string[]>();
  let start = 0;
  for (const { 0: end, index } of old.matchAll(LINE_END)) {
    const line = old.slice(start, index);
    start = index + end.length;
    counts.set(end, (counts.get(end) ?? 0) + 1);
    if (!byLine.has(line)) byLine.set(line, []);
    byLine.get(line)?.push(end);
  }
  const commonest = [...counts].sort((one, other) => other[1] - one[1])[0]?.[0];
  if (!commonest) return text;
  for (const ends of byLine.values()) ends.reverse();
  const lines = text.split(LINE_END);
  const last = lines.pop();
  return lines.map((line) => line + (byLine.get(line)?.pop() ?? commonest)).join('') + last;
}

/** The `/` command or the `@` path that is being typed. */
export interface Token {
  mark: '/' | '@';
  query: string;
  start: number;
  end: number;
}

export function tokenAt(text: string, caret: number): Token | undefined {
  const before = text.slice(0, caret);
  const match = /^\/[^\s/]*$/.exec(before) ?? /(?<![\w@.])@(?:"[^"\n]*|[^\s"@]*)$/.exec(before);
  if (!match) return undefined;
  const mark = match[0].startsWith('/') ? '/' : '@';
  return { mark, query: match[0].replace(/^."?/, ''), start: match.index, end: caret };
}

export const mentionOf = (path: string): string => (/\s/.test(path) ? `@"${path}"` : `@${path}`);

/** The text with `word` in the token's place, and the caret after it. */
export function completed(text: string, { start, end }: Token, word: string): { text: string; caret: number } {
  const head = `${text.slice(0, start)}${word} `;
  return { text: head + text.slice(end).replace(/^ /, ''), caret: head.length };
}

/** `/name argument`, or undefined for any other message. */
export function commandIn(text: string): { name: string; argument: string } | undefined {
  const [, name, argument = ''] = /^\/([^\s/]+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  return name ? { name, argument } : undefined;
}

/** What follows a leading `!`. A Markdown image is no command. */
export const shellCommandIn = (text: string): string | undefined => /^!(?!\[)\s*(.+)$/s.exec(text.trim())?.[1];

import hljs from 'highlight.js/lib/common';

const MOST_CHARACTERS = 100_000;

/** HTML in which all of `text` is escaped, or undefined for an unknown language or a text too long to be quick. */
export function highlight(text: string, language: string): string | undefined {
  if (text.length > MOST_CHARACTERS || !hljs.getLanguage(language)) return undefined;
  return hljs.highlight(text, { language, ignoreIllegals: true }).value;
}

import { readdirSync, readFileSync } from 'node:fs';
import { marked, type Token } from 'marked';

const markdownIn = (folder: string) =>
  readdirSync(folder || '.').flatMap((name) => (name.endsWith('.md') ? folder + name : []));

/** The manual, by path from the project's top. */
export const PAGES = [...markdownIn(''), ...markdownIn('docs/')];

export function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void tokens.push(token));
  return tokens;
}

export const jsonExamples = (page: string): string[] =>
  tokensOf(page).flatMap(({ type, lang, text }) => (type === 'code' && /^jsonc?$/.test(lang) ? text : []));

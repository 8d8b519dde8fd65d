import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';

const SHORTEST = 8;

/**
 * The rules want a token to start a word, so a Korean particle, a written-out `\n` or a colour code before it would
 * hide it.
 */
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC.
const GLUE = /[^\0-\x7f]+|\\[nrt]|\x1b\[[\d;]*m|%[\dA-F]{2}(?=[a-z]+[_-])/g;

/** A finder of the tokens that secretlint's recommended rules know. */
export function tokenFinder(): (text: string) => string[] {
  let found: string[] = [];
  // The value is taken from the message, since some rules report a range that covers only part of it.
  const context = {
    createTranslator: () => (_: string, values: Record<string, string>) => Object.values(values)[0],
    report: ({ message }: { message: string }) => found.push(message),
  } as unknown as SecretLintRuleContext;
  const scanners = rules
    // This one lets a comment in a file switch the others off.
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => rule.create(context, { enableIDScanRule: true }));

  return (text) => {
    if (text.length < SHORTEST) return [];
    found = [];
    const source = { content: text.replace(GLUE, ' ') } as SecretLintSourceCode;
    for (const scanner of scanners) scanner.file?.(source);
    return found
      .flatMap((value) => value.split(/\s+/))
      .filter((part) => part.length >= SHORTEST && !part.includes('-----'));
  };
}

const NAME = '(?:passw(?:or)?d|pwd|secret|token|api[_-]?key|access[_-]?key|account[_-]?key|비밀번호|암호)(?:[_-]?key)?';
const IS = String.raw`\\?["']?[ \t]{0,8}(?:=>|[:=])[ \t]{0,8}`;
const HAS_LETTER_AND_DIGIT = String.raw`(?=[^\s"']{0,200}\d)(?=[^\s"']{0,200}[a-z])`;

/** What those rules leave out. In each, the first group is the secret. */
export const SECRET_PATTERNS = [
  // Also with line numbers before its lines, or with its end cut off.
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?=.{0,200}?[A-Za-z\d+/]{60})((?:(?!-----END).){0,8000})/dgs,
  /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})/dg,
  /(AIza[\w-]{35}|[rs]k_(?:live|test)_[A-Za-z\d]{16,})/dg,
  /(?<![A-Za-z\d])(sk-(?=[\w-]{0,200}\d)[\w-]{20,})/dg,
  new RegExp(String.raw`\b(?:Bearer|Basic) ${HAS_LETTER_AND_DIGIT}([\w.~+/=-]{16,})`, 'dg'),
  /:\/\/[^\s:/@]{0,100}:(?![$<{])([^\s/]{3,200})@[\w.-]/dg,
  new RegExp(
    String.raw`${NAME}${IS}\\?["']?${HAS_LETTER_AND_DIGIT}(?![$<{])([^\s"'\\()[\],;]{8,})(?![^\s"'\\,;])`,
    'dgi',
  ),
  new RegExp(String.raw`(?:passw(?:or)?d|비밀번호)${IS}["'](?![$<{])([^\s"']{6,})["']`, 'dgi'),
];

import { type AnyNode, parseExpressionAt } from 'acorn';
import MagicString from 'magic-string';

export const quoteTemplate = (text: string): string => `\`${text.replace(/`|\\|\$\{/g, '\\$&')}\``;

/** Takes away the indentation that an inline snapshot has in its file. */
export function dedent(snapshot: string): string {
  const indent = /^([^\S\n]*)\S/m.exec(snapshot)?.[1] ?? '';
  if (!snapshot.startsWith('\n')) return snapshot;
  return snapshot.replace(new RegExp(`^[^\\S\\n]{0,${indent.length}}`, 'gm'), '');
}

/** Puts each snapshot into the first inline matcher at or after its line. */
export function writeInline(source: string, snapshots: Map<number, string>): string {
  const edited = new MagicString(source);
  const lines = source.split('\n');
  const lineEnd = source.includes('\r\n') ? '\r\n' : '\n';
  for (const [line, snapshot] of snapshots) {
    const matcher = /\w+InlineSnapshot\s*\(/g;
    matcher.lastIndex = lines.slice(0, line - 1).join('\n').length;
    const start = matcher.exec(source)?.index;
    const call: AnyNode | undefined =
      start === undefined ? undefined : parseExpressionAt(source, start, { ecmaVersion: 'latest' });
    if (call?.type !== 'CallExpression')
      throw new Error(`Could not find the inline snapshot of line ${line}. Write it by hand.`);
    const indent = /^\s*/.exec(lines[line - 1] ?? '')?.[0] ?? '';
    const text = snapshot.includes('\n') ? `\n${snapshot.replace(/^(?=.)/gm, `${indent}  `)}\n${indent}` : snapshot;
    const literal = quoteTemplate(text).replaceAll('\n', lineEnd);
    const last = call.arguments.at(-1);
    if (last?.type === 'TemplateLiteral' || last?.type === 'Literal') edited.update(last.start, last.end, literal);
    else edited.appendLeft(last?.end ?? call.end - 1, last ? `, ${literal}` : literal);
  }
  return edited.toString();
}

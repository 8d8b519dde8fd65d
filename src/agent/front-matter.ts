import { LIMITS } from './limits.ts';
import type { Input } from './log/records.ts';
import { isTooDeep, TOO_DEEP } from './nesting.ts';
import { isObject, textOf } from './values.ts';

/** Splits a Markdown file into its YAML fields and its body. Throws when the fields cannot be read. */
export async function readFrontMatter(text: string): Promise<{ fields: Input; body: string }> {
  const plain = text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  const [block, head = ''] = /^\s*---[ \t]*\n(?:([\s\S]*?)\n)?---[ \t]*(?:\n|$)/.exec(plain) ?? [];
  if (!block) return { fields: {}, body: plain.trim() };
  if (head.length > LIMITS.frontMatterCharacters)
    throw new Error(`The front matter is longer than ${LIMITS.frontMatterCharacters} characters.`);
  const { parse } = await import('yaml');
  let fields: unknown;
  try {
    fields = parse(head, { logLevel: 'error' });
  } catch {
    // People write `description: Use when: …` and `argument-hint: [a] [b]`, which YAML refuses and other agents take.
    const quoted = head.replace(/^([\w-]+): +([^\s"'|>].*)$/gm, (line, key, value) =>
      /^(true|false|\d+|\[[^\][]*\])$/.test(value.trim()) ? line : `${key}: ${JSON.stringify(value.trim())}`,
    );
    fields = parse(quoted, { logLevel: 'error' });
  }
  if (fields !== null && (typeof fields !== 'object' || Array.isArray(fields)))
    throw new Error('The front matter is not a list of `name: value` lines.');
  if (isTooDeep(fields)) throw new Error(`The front matter is ${TOO_DEEP}.`);
  return { fields: (fields ?? {}) as Input, body: plain.slice(block.length).trim() };
}

function rulesIn(line: string): string[] {
  const rules = [''];
  let depth = 0;
  for (const [token] of line.matchAll(/[()]|[\s,]+|[^\s,()]+/g)) {
    if (token === '(' && !depth && !rules.at(-1)) rules.pop();
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth < 0) break;
    rules.push(!depth && /^[\s,]/.test(token) ? '' : (rules.pop() ?? '') + token);
  }
  // Read in any other way, `Bash(git add` would allow all of Bash, or forbid none of it.
  if (depth) throw new Error(`The parentheses do not pair up in: ${line.slice(0, 200)}`);
  return rules.filter(Boolean);
}

/** A list of tools or rules, written as YAML or parted by commas or spaces outside parentheses. Throws on a broken one. */
export function toolList(value: unknown): string[] | undefined {
  if (value === undefined || value === null) return undefined;
  // YAML cuts `[Bash(a, b)]` at its comma, and takes `- Bash(a: b)` for a key and its value.
  const written = (entry: unknown) =>
    isObject(entry) ? Object.entries(entry).map(([key, rest]) => `${key}: ${textOf(rest ?? '')}`) : textOf(entry);
  return rulesIn([value].flat().flatMap(written).join(', '));
}

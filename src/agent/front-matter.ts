import type { Input } from './log/records.ts';

/** Splits a Markdown file into its YAML fields and its body. Throws when the fields cannot be read. */
export async function readFrontMatter(text: string): Promise<{ fields: Input; body: string }> {
  const plain = text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  const [block, head = ''] = /^\s*---[ \t]*\n(?:([\s\S]*?)\n)?---[ \t]*(?:\n|$)/.exec(plain) ?? [];
  if (!block) return { fields: {}, body: plain.trim() };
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
  return { fields: (fields ?? {}) as Input, body: plain.slice(block.length).trim() };
}

/** A list of tools or rules, written as YAML or parted by commas or spaces outside parentheses. */
export function toolList(value: unknown): string[] | undefined {
  if (value === undefined || value === null) return undefined;
  return [value].flat().flatMap((entry) => String(entry).match(/[^\s,()]+(?:\((?:[^()]|\([^()]*\))*\))?/g) ?? []);
}

import { z } from 'zod';
import { Input } from '../../agent/log/records.ts';

const described = { name: z.string(), description: z.string().optional() };

/** What a server offers. It is stored, so that a server that is slow or down changes no session's list of tools. */
export const Catalog = z.object({
  tools: z.array(
    z.object({
      ...described,
      inputSchema: Input,
      annotations: z.object({ readOnlyHint: z.boolean().optional() }).optional(),
    }),
  ),
  resources: z.array(z.object({ ...described, uri: z.string() })),
  prompts: z.array(
    z.object({
      ...described,
      arguments: z.array(z.object({ ...described, required: z.boolean().optional() })).optional(),
    }),
  ),
});
export type Catalog = z.infer<typeof Catalog>;

/** The longest name that every model API takes. */
const LONGEST_NAME = 64;

const digest = (text: string) =>
  [...text].reduce((hash, sign) => Math.imul(hash ^ (sign.codePointAt(0) ?? 0), 16_777_619) >>> 0, 7).toString(36);

/**
 * What the model, the rules and `/` call a server's tool or prompt. Where that loses part of the name, so that it
 * might be taken for one of its `siblings`, it ends in a digest of the whole.
 */
export function qualifiedName(server: string, name: string, siblings: { name: string }[]): string {
  const plain = (text: string) => text.replace(/[^\w-]/g, '_');
  const whole = `mcp__${server}__${plain(name)}`;
  const clashes = () => siblings.some((other) => other.name !== name && plain(other.name) === plain(name));
  const lossy = plain(name) !== name && (/[^ -~]/.test(name) || clashes());
  return lossy || whole.length > LONGEST_NAME ? `${whole.slice(0, LONGEST_NAME - 8)}_${digest(name)}` : whole;
}

import { specOf } from '../../src/agent/context/preamble.ts';
import type { Reply } from '../../src/agent/ports/model.ts';
import { repairReply } from '../../src/agent/repair/index.ts';
import { TOOLS } from '../../src/tools/index.ts';

const ORDER = {
  name: 'mcp__shop__order',
  description: '',
  parameters: {
    type: 'object',
    properties: { item: { $ref: '#/$defs/item' }, note: { anyOf: [{ type: 'string' }, { type: 'null' }] } },
    $defs: { item: { type: 'object', properties: { code: { type: 'string' }, count: { type: 'integer' } } } },
  },
};
const SPECS = [...TOOLS.map(specOf), ORDER];

export const repaired = (reply: Partial<Reply>, enabled = true) =>
  repairReply({ text: '', calls: [], ...reply }, SPECS, { enabled });

export const native = (name: string, input: unknown) => ({
  calls: [{ name, arguments: typeof input === 'string' ? input : JSON.stringify(input) }],
});

/** Each call as `[name, input]`, or the kind of its problem. */
export const outcome = (reply: Partial<Reply>, enabled = true) =>
  repaired(reply, enabled).calls.map(({ name, input, problem }) => problem?.kind ?? [name, input]);

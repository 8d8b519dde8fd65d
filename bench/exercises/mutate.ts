import { type AnyNode, parse } from 'acorn';
import { full } from 'acorn-walk';
import fc from 'fast-check';

const SWAPS: Record<string, string> = {
  '+': '-',
  '-': '+',
  '*': '+',
  '/': '*',
  '%': '*',
  '<': '>=',
  '>': '<=',
  '<=': '<',
  '>=': '>',
  '===': '!==',
  '!==': '===',
  '&&': '||',
  '||': '&&',
};

type Mutation = [start: number, end: number, text: string];

function mutationOf(node: AnyNode, source: string): Mutation | undefined {
  const replace = ({ start, end }: AnyNode, text: string): Mutation => [start, end, text];
  const textOf = ({ start, end }: AnyNode) => source.slice(start, end);
  if ((node.type === 'BinaryExpression' || node.type === 'LogicalExpression') && SWAPS[node.operator])
    return replace(node, `((${textOf(node.left)}) ${SWAPS[node.operator]} (${textOf(node.right)}))`);
  if (node.type === 'IfStatement' || node.type === 'ConditionalExpression')
    return replace(node.test, `!(${textOf(node.test)})`);
  if (node.type === 'ReturnStatement' && node.argument) return replace(node.argument, 'undefined');
  if (node.type !== 'Literal') return undefined;
  if (typeof node.value === 'number') return replace(node, `${node.value + 1}`);
  if (typeof node.value === 'boolean') return replace(node, `${!node.value}`);
  if (typeof node.value === 'string') return replace(node, JSON.stringify(`${node.value}x`));
}

/** Up to `count` versions of a module, each with one small change, chosen by `seed`. */
export function mutantsOf(source: string, count: number, seed: number): string[] {
  const all: Mutation[] = [];
  full(parse(source, { ecmaVersion: 'latest', sourceType: 'module' }), (node) => {
    const mutation = mutationOf(node, source);
    if (mutation) all.push(mutation);
  });
  const size = Math.min(count, all.length);
  const [chosen = []] = fc.sample(fc.shuffledSubarray(all, { minLength: size, maxLength: size }), { seed, numRuns: 1 });
  return chosen.map(([start, end, text]) => source.slice(0, start) + text + source.slice(end));
}

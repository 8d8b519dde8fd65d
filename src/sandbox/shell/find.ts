// find, on the folder's index where names alone answer it. just-bash's takes the rest, and words every error.
import type { Expression, FindQuery } from '../searching/find.ts';
import { type Command, original, success, topOf } from './call.ts';
import { fnmatch } from './fnmatch.ts';

const KINDS = { f: 'file', d: 'directory' } as const;

const joined = (is: 'and' | 'or', operands: Expression[]): Expression =>
  (operands.length === 1 && operands[0]) || { is, operands };

/** Throws on whatever it does not know. */
function parse(args: string[]): FindQuery {
  const rest = [...args];
  const depths = { minDepth: 0, maxDepth: Infinity };
  const unknown = () => new Error('Not for the index.');
  const skip = (...words: string[]) => words.includes(rest[0] ?? '') && Boolean(rest.shift());
  function value(form = /^/): string {
    const word = rest.shift();
    if (word === undefined || !form.test(word)) throw unknown();
    return word;
  }
  let prints = false;

  function primary(): Expression {
    const word = rest.shift() ?? '';
    const [, caseless, what] = /^-(i?)(name|path|wholename)$/.exec(word) ?? [];
    if (what) return { is: what === 'name' ? 'name' : 'path', pattern: fnmatch(value(), caseless === 'i') };
    if (word === '!' || word === '-not') return { is: 'not', operand: primary() };
    if (word === '-type') return { is: 'type', kind: KINDS[value(/^[fd]$/) as keyof typeof KINDS] };
    if (word === '-prune') return { is: 'prune' };
    if (word === '-print' || word === '-print0') {
      prints = true;
      return { is: 'print', end: word === '-print' ? '\n' : '\0' };
    }
    if (word === '-maxdepth' || word === '-mindepth') {
      depths[word === '-maxdepth' ? 'maxDepth' : 'minDepth'] = Number(value(/^\d+$/));
      return { is: 'and', operands: [] };
    }
    if (word !== '(') throw unknown();
    const inner = choice();
    value(/^\)$/);
    return inner;
  }
  function all(): Expression {
    const operands = [primary()];
    while (skip('-a', '-and') || ![undefined, '-o', '-or', ')'].includes(rest[0])) operands.push(primary());
    return joined('and', operands);
  }
  function choice(): Expression {
    const operands = [all()];
    while (skip('-o', '-or')) operands.push(all());
    return joined('or', operands);
  }

  const operands = rest.length > 0 ? [choice()] : [];
  if (rest.length > 0) throw unknown();
  if (!prints) operands.push({ is: 'print', end: '\n' });
  return { expression: { is: 'and', operands }, ...depths };
}

export const find: Command = async (args, call) => {
  const first = args.findIndex((arg) => /^[-(!)]/.test(arg));
  const labels = first < 0 ? args : args.slice(0, first);
  let query: FindQuery;
  try {
    query = parse(args.slice(labels.length));
  } catch {
    return original(call, args);
  }
  const outputs = await Promise.all(
    (labels.length > 0 ? labels : ['.']).map((label) => call.host.call('find', topOf(label, call), label, query)),
  );
  return outputs.includes(undefined) ? original(call, args) : success(outputs.join(''));
};

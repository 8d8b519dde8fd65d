import type { Entry } from '../../agent/ports/files.ts';
import { type Ground, type Top, walk } from './walk.ts';

/** The part of find's language that names alone can answer. */
export type Expression =
  | { is: 'name' | 'path'; pattern: RegExp }
  | { is: 'type'; kind: Entry['kind'] }
  | { is: 'prune' }
  | { is: 'print'; end: string }
  | { is: 'not'; operand: Expression }
  | { is: 'and' | 'or'; operands: Expression[] };

export interface FindQuery {
  expression: Expression;
  minDepth: number;
  maxDepth: number;
}

interface Subject extends Entry {
  path: string;
  pruned: boolean;
  printed: string[];
}

function holds(expression: Expression, subject: Subject): boolean {
  switch (expression.is) {
    case 'name':
      return expression.pattern.test(subject.name);
    case 'path':
      return expression.pattern.test(subject.path);
    case 'type':
      return subject.kind === expression.kind;
    case 'prune':
      subject.pruned = true;
      return true;
    case 'print':
      subject.printed.push(subject.path + expression.end);
      return true;
    case 'not':
      return !holds(expression.operand, subject);
    case 'and':
    case 'or': {
      const decisive = expression.is === 'or';
      for (const operand of expression.operands) if (holds(operand, subject) === decisive) return decisive;
      return !decisive;
    }
  }
}

/** What find prints for a directory, which is spelled `label`, and for all under it. */
export async function find({ list }: Ground, top: Top, label: string, query: FindQuery): Promise<string> {
  const enters = ({ name, kind }: Entry, path: string, depth: number, printed: string[]) => {
    const subject = { name, kind, path, pruned: false, printed };
    if (depth >= query.minDepth) holds(query.expression, subject);
    return !subject.pruned && depth < query.maxDepth;
  };
  const own: string[] = [];
  const name = /([^/]+)\/*$/.exec(label)?.[1] ?? label;
  if (!enters({ name, kind: 'directory' }, label, 0, own)) return own.join('');
  const below = await walk<string>(list, top, (branch, { prefix, depth }, printed) =>
    enters(branch, prefix + branch.name, depth, printed),
  );
  return own.join('') + below.join('');
}

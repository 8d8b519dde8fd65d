import { LIMITS } from '../../../agent/limits.ts';
import { CellError, type Value } from '../cells.ts';
import { functionName, type Token, tokenize } from './tokens.ts';

export type Node =
  | { type: 'value'; value: Value }
  | { type: 'array'; rows: Node[][] }
  | { type: 'reference'; token: Token }
  /** Operators are calls too, named by their marks. */
  | { type: 'call'; name: string; operands: Node[] };

/** The formula is not one that Excel would accept. */
export class Malformed extends Error {}

/** The formula may be sound, but this calculator cannot vouch for its value. */
export class Uncomputable {}

const LEVELS = [['=', '<>', '<', '>', '<=', '>='], ['&'], ['+', '-'], ['*', '/'], ['^']];

const call = (name: string, ...operands: Node[]): Node => ({ type: 'call', name, operands });

class Parser {
  readonly #tokens: Token[];
  #at = 0;
  #depth = 0;

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
  }

  #take(...marks: string[]): string | undefined {
    const token = this.#tokens[this.#at];
    if (token?.kind !== 'mark' || !marks.includes(token.text)) return;
    this.#at++;
    return token.text;
  }

  /** Unions, intersections, spills and calls of lambdas are Excel's syntax too, and are left to it. */
  #stray(): never {
    const [previous, token] = [this.#tokens[this.#at - 1], this.#tokens[this.#at]];
    const joined = [previous, token].every((each) => each?.kind === 'area' || each?.kind === 'name');
    if (joined || token?.text === '#' || token?.text === '@' || (token?.text === '(' && previous?.text === ')'))
      throw new Uncomputable();
    throw new Malformed(token ? `"${token.text}" is out of place` : 'it ends too soon');
  }

  #expect(mark: string): void {
    if (!this.#take(mark)) this.#stray();
  }

  #operands(): Node[] {
    const operands: Node[] = [];
    if (this.#take(')')) return operands;
    do {
      const omitted = /^[,)]$/.test(this.#tokens[this.#at]?.text ?? '');
      operands.push(omitted ? { type: 'value', value: null } : this.#binary());
    } while (this.#take(','));
    this.#expect(')');
    return operands;
  }

  #array(): Node {
    const rows: Node[][] = [[]];
    for (let mark: string | undefined = ','; mark; mark = this.#take(',', ';')) {
      if (mark === ';') rows.push([]);
      rows.at(-1)?.push(this.#signed());
    }
    this.#expect('}');
    return { type: 'array', rows };
  }

  #primary(): Node {
    if (this.#take('{')) return this.#array();
    if (this.#take('(')) {
      const [inner, ...union] = this.#operands();
      if (!inner) throw new Malformed('"()" holds nothing');
      return union.length > 0 ? call('UNION', inner, ...union) : inner;
    }
    const token = this.#tokens[this.#at];
    if (!token || token.kind === 'mark') this.#stray();
    this.#at++;
    const { kind, text } = token;
    if (kind === 'call') return call(functionName(token), ...this.#operands());
    if (kind === 'number') return { type: 'value', value: Number(text) };
    if (kind === 'string') return { type: 'value', value: text.slice(1, -1).replaceAll('""', '"') };
    if (kind === 'error') return { type: 'value', value: new CellError(text.toUpperCase()) };
    return /^(true|false)$/i.test(text) ? { type: 'value', value: text.length === 4 } : { type: 'reference', token };
  }

  #signed(): Node {
    if (++this.#depth > LIMITS.formulaNesting) throw new Malformed('it is nested too deeply');
    const sign = this.#take('-', '+');
    let node = sign ? this.#signed() : this.#primary();
    if (sign === '-') node = call('negative', node);
    while (this.#take(':')) node = call(':', node, this.#primary());
    while (this.#take('%')) node = call('/', node, { type: 'value', value: 100 });
    this.#depth--;
    return node;
  }

  #binary(level = 0): Node {
    const marks = LEVELS[level];
    if (!marks) return this.#signed();
    let node = this.#binary(level + 1);
    for (let mark = this.#take(...marks); mark; mark = this.#take(...marks))
      node = call(mark, node, this.#binary(level + 1));
    return node;
  }

  formula(): Node {
    const node = this.#binary();
    if (this.#at < this.#tokens.length) this.#stray();
    return node;
  }
}

/** Throws `Malformed` or `Uncomputable`. */
export const parseFormula = (formula: string): Node =>
  new Parser(tokenize(formula).filter(({ kind }) => kind !== 'space')).formula();

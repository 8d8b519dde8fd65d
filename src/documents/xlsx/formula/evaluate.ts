import { type Book, type Cell, CellError, type Sheet, type Value } from '../cells.ts';
import { DATES } from './dates.ts';
import { FUNCTIONS, isExcelFunction, operandKinds } from './functions.ts';
import { Malformed, type Node, parseFormula } from './parse.ts';
import { resolveToken } from './references.ts';
import { LONGEST_TEXT } from './text.ts';
import { tokenize } from './tokens.ts';
import { Area, type Definition, fail, Grid, giveUp, type Operand, type Scope, settled, toTruth } from './values.ts';

/** What one formula needs from the calculation of its workbook. */
export interface Surroundings {
  book: Book;
  gridOf(area: Area): Grid;
  spend(steps: number): void;
}

const DEEPEST_NAME = 16;

/** Runs `work`, and hands back as a value the cell error that it throws. */
function caught<T>(work: () => T): T | CellError {
  try {
    return work();
  } catch (error) {
    if (error instanceof CellError) return error;
    throw error;
  }
}

function checked(result: Operand): Operand {
  if (typeof result === 'number') return Number.isFinite(result) ? result + 0 : fail('#NUM!');
  return typeof result === 'string' && result.length > LONGEST_TEXT ? fail('#VALUE!') : result;
}

/** The evaluation of one cell's formula. */
export class Evaluation implements Scope {
  readonly sheet: Sheet;
  readonly row: number;
  readonly column: number;
  readonly spend: (steps: number) => void;
  /** Whether it worked on a range where a plain formula would take one value of it. */
  usedArrays = false;
  readonly #around: Surroundings;
  readonly #cell: Cell;
  #nameDepth = 0;

  constructor(around: Surroundings, sheet: Sheet, cell: Cell) {
    this.#around = around;
    this.#cell = cell;
    this.sheet = sheet;
    this.row = cell.row;
    this.column = cell.column;
    this.spend = around.spend;
  }

  grid(operand: Operand): Grid {
    if (operand instanceof Area) return this.#around.gridOf(operand);
    return operand instanceof Grid ? operand : new Grid([operand], 1);
  }

  resolve(text: string): Operand {
    const [token, extra] = tokenize(text);
    const found =
      token && !extra && /area|name|table/.test(token.kind)
        ? caught(() => this.#reference({ type: 'reference', token }))
        : null;
    return found instanceof Area ? found : token?.kind === 'area' || !text ? fail('#REF!') : giveUp();
  }

  #reference({ token }: Node & { type: 'reference' }): Operand {
    const found = resolveToken(this.#around.book, token, this);
    if (typeof found !== 'string') {
      const [only, ...others] = found;
      return only && others.length === 0
        ? only
        : new Grid(
            found.flatMap((area) => this.grid(area).values),
            1,
          );
    }
    const movesWithCell = tokenize(found).some(({ kind, text }) => kind === 'area' && /(^|:)[^$]|[A-Z]\d/i.test(text));
    if (movesWithCell || ++this.#nameDepth > DEEPEST_NAME) giveUp();
    const result = this.#value(parseFormula(found), true);
    this.#nameDepth--;
    return result;
  }

  /** Runs a function once, or once for each value of the arrays that stand where it takes one. */
  #spread(definition: Definition, kinds: string, operands: Operand[], inArray: boolean): Operand {
    const grids = operands.map((operand, at) => ('ve'.includes(kinds[at] ?? '') ? this.grid(operand) : undefined));
    const runAt = (row: number, column: number) => {
      const taken = grids.map((grid, at) => {
        if (!grid) return operands[at];
        const [down, across] = [grid.height === 1 ? 0 : row, grid.width === 1 ? 0 : column];
        const value =
          down < grid.height && across < grid.width
            ? (grid.values[down * grid.width + across] ?? null)
            : new CellError('#N/A');
        return kinds[at] === 'v' ? settled(value) : value;
      });
      return checked(definition.run(taken as never, this));
    };
    const [height, width] = [
      Math.max(1, ...grids.map((grid) => grid?.height ?? 1)),
      Math.max(1, ...grids.map((grid) => grid?.width ?? 1)),
    ];
    if (height * width === 1) return runAt(0, 0);
    this.usedArrays ||= !inArray;
    this.spend(height * width * 20);
    const each = (_: unknown, at: number) => this.#single(caught(() => runAt(Math.floor(at / width), at % width)));
    return new Grid(Array.from({ length: height * width }, each), width);
  }

  #single(operand: Operand): Value {
    const { values } = this.grid(operand);
    return values.length === 1 ? (values[0] ?? null) : giveUp();
  }

  #call({ name, operands }: Node & { type: 'call' }, inArray: boolean): Operand {
    const definition = FUNCTIONS.get(name);
    if (!definition)
      return this.#cell.value === null && name !== 'UNION' && !this.#around.book.hasMacros && !isExcelFunction(name)
        ? fail('#NAME?')
        : giveUp();
    if (this.#around.book.date1904 && (name in DATES || name === 'TEXT')) giveUp();
    const kinds = operandKinds(definition, operands.length);
    if (kinds === undefined) throw new Malformed(`${name} cannot take ${operands.length} arguments`);
    const values: Operand[] = [];
    for (const [at, operand] of operands.entries()) {
      values.push(this.#value(operand, inArray || kinds[at] === 'a'));
      // The branch that is not taken may well refer to this very cell, or be beyond this calculator.
      const test = name === 'IF' && at === 0 ? this.grid(values[0] ?? null).values : [];
      if (test.length !== 1) continue;
      const branch = operands[toTruth(test[0]) ? 1 : 2];
      return branch ? (this.#value(branch, inArray) ?? 0) : false;
    }
    return this.#spread(definition, kinds, values, inArray);
  }

  #value(node: Node, inArray: boolean): Operand {
    switch (node.type) {
      case 'value':
        return node.value;
      case 'array':
        return new Grid(
          node.rows.flat().map((each) => this.#single(this.#value(each, true))),
          node.rows[0]?.length ?? 1,
        );
      case 'reference':
        return caught(() => this.#reference(node));
      case 'call':
        return caught(() => this.#call(node, inArray));
    }
  }

  /** Throws `Malformed` or `Uncomputable`. A result of several values is left to Excel. */
  result(): Value {
    const { values } = this.grid(this.#value(parseFormula(this.#cell.formula ?? ''), false));
    this.usedArrays ||= values.length > 1;
    return values.length > 1 ? giveUp() : (values[0] ?? 0);
  }
}

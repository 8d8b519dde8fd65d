// `describe`, `test` and the hooks, as Jest and Vitest both spell them.
import { type Printers, rowsOf, titleFor } from './tables.ts';
import { type Body, createSuite, type HookKind, type Options, type Suite } from './tree.ts';

interface Manner {
  printers: Printers;
  /** Vitest gives a test its context and collects suites one after another. Jest gives `done` and collects at once. */
  givesContext: boolean;
}

type Add = (name: string, body: Body | undefined, options: Options, given: number) => void;

const MODIFIERS: Record<string, Options> = {
  only: { only: true },
  skip: { skip: true },
  todo: { todo: true },
  fails: { fails: true },
  failing: { fails: true },
  // Tests run one at a time, in the order written.
  concurrent: {},
  sequential: {},
  shuffle: {},
};

const titleOf = (name: unknown) => (typeof name === 'function' ? name.name : String(name));

function sortArguments(rest: unknown[]): [Body | undefined, Options] {
  const options = rest.find((item) => typeof item === 'object' || typeof item === 'number');
  const body = rest.find((item) => typeof item === 'function') as Body | undefined;
  return [body, typeof options === 'number' ? { timeout: options } : { ...options }];
}

export class Declarations {
  readonly root: Suite;
  readonly #manner: Manner;
  #suite: Suite | undefined;
  #deferred: (() => Promise<void>)[] = [];

  constructor(root: Suite, manner: Manner) {
    this.root = root;
    this.#suite = root;
    this.#manner = manner;
  }

  /** Runs the bodies of the suites that wait. After it, nothing more can be declared. */
  async collect(): Promise<void> {
    await this.#collectDeferred();
    this.#suite = undefined;
  }

  async #collectDeferred(): Promise<void> {
    for (const collect of this.#deferred.splice(0)) await collect();
  }

  get #open(): Suite {
    if (!this.#suite) throw new Error('Tests, suites and hooks cannot be declared inside a running test.');
    return this.#suite;
  }

  readonly describe = this.#chain({}, (name, body, options) => {
    const parent = this.#open;
    const suite = createSuite(name, parent, options);
    parent.children.push(suite);
    if (this.#manner.givesContext) {
      this.#deferred.push(async () => {
        this.#suite = suite;
        await body?.();
        await this.#collectDeferred();
      });
      return;
    }
    this.#suite = suite;
    const result = body?.();
    this.#suite = parent;
    if (result instanceof Promise) throw new Error('A describe callback must not be async. Declare its tests at once.');
  });

  /** `wrap` stands between the runner and each test's body. */
  tests(wrap = (body: Body) => body) {
    return this.#chain({}, (name, body, options, given) => {
      const parent = this.#open;
      const { givesContext } = this.#manner;
      if (!body && !options.todo && !givesContext)
        throw new Error(`The test "${name}" has no function. Use test.todo.`);
      const takesDone = !givesContext && given > 0;
      parent.children.push({ ...options, kind: 'test', name, parent, body: body && wrap(body), takesDone });
    });
  }

  hooks() {
    const hook = (kind: HookKind) => (body: Body, timeout?: number) =>
      void this.#open.hooks[kind].push({ body, timeout });
    return {
      beforeAll: hook('beforeAll'),
      afterAll: hook('afterAll'),
      beforeEach: hook('beforeEach'),
      afterEach: hook('afterEach'),
    };
  }

  #chain(marks: Options, add: Add): Body & Record<string, unknown> {
    const declare = (name: unknown, ...rest: unknown[]) => {
      const [body, options] = sortArguments(rest);
      add(titleOf(name), body, { ...options, ...marks }, body?.length ?? 0);
    };
    const tabled =
      (spreads: boolean) =>
      (table: unknown, ...cells: unknown[]) =>
      (title: unknown, ...rest: unknown[]) => {
        const [body, options] = sortArguments(rest);
        const { givesContext, printers } = this.#manner;
        const rows = rowsOf(table, cells);
        if (rows.length === 0 && !givesContext) throw new Error('.each was called with an empty table.');
        const areLists = rows.every(Array.isArray);
        for (const [index, row] of rows.entries()) {
          const values = areLists ? (row as unknown[]) : [row];
          const run: Body = (...extra) =>
            spreads ? body?.(...values, ...(givesContext ? [] : extra)) : body?.(row, ...extra);
          add(
            titleFor(titleOf(title), values, index, printers),
            run,
            { ...options, ...marks },
            (body?.length ?? 0) - values.length,
          );
        }
      };
    for (const [name, mark] of Object.entries(MODIFIERS))
      Object.defineProperty(declare, name, { get: () => this.#chain({ ...marks, ...mark }, add) });
    const skipIf = (skip: unknown) => this.#chain(skip ? { ...marks, skip } : marks, add);
    return Object.assign(declare, {
      each: tabled(true),
      for: tabled(false),
      skipIf,
      runIf: (run: unknown) => skipIf(!run),
    }) as never;
  }
}

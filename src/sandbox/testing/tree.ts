export type Body = (...args: unknown[]) => unknown;
export type HookKind = 'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach';

export interface Hook {
  body: Body;
  timeout?: number | undefined;
}

export interface Options {
  skip?: unknown;
  only?: unknown;
  todo?: unknown;
  /** The test passes only if it throws. */
  fails?: unknown;
  retry?: number | undefined;
  timeout?: number | undefined;
}

interface Declared extends Options {
  name: string;
  parent: Suite | undefined;
}

export interface Test extends Declared {
  kind: 'test';
  body: Body | undefined;
  /** Whether the body waits for a `done` callback. */
  takesDone: boolean;
}

export interface Suite extends Declared {
  kind: 'suite';
  children: (Suite | Test)[];
  hooks: Record<HookKind, Hook[]>;
}

export const createSuite = (name: string, parent?: Suite, options: Options = {}): Suite => ({
  ...options,
  kind: 'suite',
  name,
  parent,
  children: [],
  hooks: { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] },
});

/** The suites around a test or a suite, from the file's own inward. */
export const suitesAround = ({ parent }: Declared): Suite[] => (parent ? [...suitesAround(parent), parent] : []);

export const namesOf = (node: Declared): string[] => [...suitesAround(node), node].slice(1).map(({ name }) => name);

export const testsIn = (node: Suite | Test): Test[] => (node.kind === 'test' ? [node] : node.children.flatMap(testsIn));

const holdsOnly = (node: Suite | Test): boolean =>
  Boolean(node.only) || (node.kind === 'suite' && node.children.some(holdsOnly));

/** Where something is marked `only`, skips its siblings. */
export function applyOnly(suite: Suite): void {
  if (!suite.children.some(holdsOnly)) return;
  for (const child of suite.children) {
    if (!holdsOnly(child)) child.skip = true;
    else if (child.kind === 'suite') applyOnly(child);
  }
}

import type { Declarations } from './declare.ts';
import type { Body } from './tree.ts';
import type { Task } from './vitest-expect.ts';

type Context = Record<string, unknown> & { task: Task; onTestFinished(cleanup: Body): void };
type Fixtures = Record<string, unknown>;

/** The names that a function takes from its first parameter: that is how it asks for fixtures. */
const namesTakenBy = (body: unknown): string[] =>
  [...(/^[^(]*\(\s*\{([^}]*)\}/.exec(String(body))?.[1] ?? '').matchAll(/(?:^|,)\s*([\w$]+)/g)].map(
    ([, name = '']) => name,
  );

async function provide(names: string[], fixtures: Fixtures, context: Context, started: Set<string>): Promise<void> {
  for (const name of names) {
    if (!(name in fixtures) || started.has(name)) continue;
    started.add(name);
    const [fixture] = withOptions(fixtures[name]);
    if (typeof fixture !== 'function') {
      context[name] = fixture;
      continue;
    }
    await provide(namesTakenBy(fixture), fixtures, context, started);
    const [given, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const life = fixture(context, (value: unknown) => {
      context[name] = value;
      given.resolve();
      return released.promise;
    });
    await Promise.race([given.promise, life]);
    context.onTestFinished(() => {
      released.resolve();
      return life;
    });
  }
}

const withOptions = (entry: unknown): [unknown, { auto?: boolean }?] =>
  Array.isArray(entry) && entry.length === 2 && ['auto', 'scope'].some((key) => key in Object(entry[1]))
    ? [entry[0], entry[1]]
    : [entry];

/** Vitest's `test`, with `test.extend`. Every fixture lasts for one test, which also waits for its assertions. */
export function testsWith(declarations: Declarations, fixtures: Fixtures = {}): Body {
  const automatic = Object.keys(fixtures).filter((name) => withOptions(fixtures[name])[1]?.auto);
  const wrap = (body: Body) => async (context: unknown) => {
    await provide([...automatic, ...namesTakenBy(body)], fixtures, context as Context, new Set());
    await body(context);
    await Promise.all((context as Context).task.promises ?? []);
  };
  const test = declarations.tests(wrap);
  return Object.assign(test, { extend: (more: Fixtures) => testsWith(declarations, { ...fixtures, ...more }) });
}

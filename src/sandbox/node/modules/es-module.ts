import type { Compiled } from './compile.ts';
import { defineExport, type Namespace } from './namespace.ts';
import type { Context, Dependency } from './rewrite.ts';
import { type Steps, wait } from './steps.ts';

export type EsModule = Compiled & { format: 'module' };

interface Surroundings {
  start(link: Context['link']): ReturnType<EsModule['run']>;
  /** A dependency that is there without loading, as `vi` and `jest` must be for the hoisted calls. */
  provided(dependency: Dependency): Namespace | false;
  load(dependency: Dependency): Steps<Namespace>;
  importsInPlace: boolean;
}

/** Declares the exports first, so that a cycle finds them, then runs the hoisted mocks, the imports and the body. */
export function* evaluateEsModule(
  { dependencies, awaits }: EsModule,
  namespace: Namespace,
  { start, provided, load, importsInPlace }: Surroundings,
): Steps<void> {
  const imported = dependencies.map(provided);
  let loaded = 0;
  function* loadUpTo(count: number): Steps<void> {
    for (const dependency of dependencies.slice(loaded, count)) imported[loaded++] = yield* load(dependency);
  }

  let hoisted: (() => unknown)[] = [];
  const body = start((getters, calls) => {
    for (const [name, get] of Object.entries(getters)) defineExport(namespace, name, get);
    hoisted = calls;
  })(imported);
  const linked = body.next();
  for (const call of hoisted) yield* wait(call());
  if (awaits || !importsInPlace) yield* loadUpTo(dependencies.length);
  yield* wait(linked);
  for (let step = yield* wait(body.next()); !step.done; step = yield* wait(body.next()))
    yield* loadUpTo(Number(step.value));
}

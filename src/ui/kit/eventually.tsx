import { type ReactNode, Suspense, useEffect, useReducer } from 'react';

const LOOK_EVERY_MS = 16;

function Waiting({ look, children }: { look(): void; children: ReactNode }) {
  useEffect(() => {
    const timer = setInterval(look, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [look]);
  return children;
}

/**
 * `Suspense` that shows a lazy part as soon as it has loaded. Left to itself, React keeps a fallback for 300 ms, which
 * is many times what a script takes to come from the cache.
 */
export function Eventually({ fallback, children }: { fallback?: ReactNode; children: ReactNode }) {
  const [, look] = useReducer((looks: number) => looks + 1, 0);
  return <Suspense fallback={<Waiting look={look}>{fallback}</Waiting>}>{children}</Suspense>;
}

import { lazy, Suspense } from 'react';

export const loadMarkdown = () => import('./markdown.tsx');

const Markdown = lazy(async () => ({ default: (await loadMarkdown()).Markdown }));

/** For the first chunk: plain text until the parser has arrived. */
export function LazyMarkdown({ text }: { text: string }) {
  return (
    <Suspense fallback={<div className="prose">{text}</div>}>
      <Markdown text={text} />
    </Suspense>
  );
}

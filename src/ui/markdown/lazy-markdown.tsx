import { lazy } from 'react';
import { Eventually } from '../kit/eventually.tsx';

const Markdown = lazy(async () => ({ default: (await import('./markdown.tsx')).Markdown }));

/** For the first chunk: plain text until the parser has arrived. */
export function LazyMarkdown({ text }: { text: string }) {
  return (
    <Eventually fallback={<div className="prose">{text}</div>}>
      <Markdown text={text} />
    </Eventually>
  );
}

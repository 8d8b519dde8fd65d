import { lazy, memo, Suspense, useDeferredValue } from 'react';
import { CopyButton } from '../kit/copy-button.tsx';
import { LongText } from './long-text.tsx';
import './code.css';

const Highlighted = lazy(async () => {
  // Offline, before its first use, the highlighter may be out of reach. The code is as good without colours.
  const { highlight } = await import('./highlight.ts').catch(() => ({ highlight: () => undefined }));
  return {
    default: memo(({ text, language }: { text: string; language: string }) => {
      const html = highlight(text, language);
      // biome-ignore lint/security/noDangerouslySetInnerHtml: the highlighter escapes the text, and adds only spans.
      return html === undefined ? text : <span dangerouslySetInnerHTML={{ __html: html }} />;
    }),
  };
});

/** `language` is a name or a file extension. */
export function Code({ text, language }: { text: string; language?: string }) {
  return (
    <div className="code">
      <CopyButton text={text} />
      <LongText text={useDeferredValue(text)}>
        {(shown) => (
          <pre className="output">
            <Suspense fallback={shown}>{language ? <Highlighted text={shown} language={language} /> : shown}</Suspense>
          </pre>
        )}
      </LongText>
    </div>
  );
}

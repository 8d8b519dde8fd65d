import { Eye } from 'lucide-react';
import { createElement, lazy, memo, useDeferredValue, useMemo } from 'react';
import { openDialog } from '../app/dialogs.tsx';
import { useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { CopyButton } from '../kit/copy-button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { Eventually } from '../kit/eventually.tsx';
import { canPreview, HtmlPreview } from '../preview/lazy-preview.ts';
import { LongText } from './long-text.tsx';
import { messages } from './messages.ts';
import './code.css';

/** A block of its own, so that text added after it lays none of it out again. */
const Piece = memo(({ html }: { html: string }) => (
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the highlighter escapes the text, and adds only spans.
  <span className="code-piece" dangerouslySetInnerHTML={{ __html: html }} />
));

const Highlighted = lazy(async () => {
  // Offline, before its first use, the highlighter may be out of reach. The code is as good without colours.
  const highlighting = await import('./highlight.ts').catch(() => undefined);
  return {
    default: memo(({ text, language }: { text: string; language: string }) => {
      const highlight = useMemo(() => highlighting?.createHighlighter(language), [language]);
      return highlight?.(text)?.map((html, key) => createElement(Piece, { key, html })) ?? text;
    }),
  };
});

function PreviewButton({ source }: { source: string }) {
  const t = useMessages(messages);
  const show = () =>
    openDialog((close) => (
      <Dialog title={t.preview} wide onClose={close}>
        <HtmlPreview source={source} />
      </Dialog>
    ));
  return <IconButton icon={Eye} label={t.preview} small onClick={show} />;
}

/** `language` is a name or a file extension. `inReply` offers a preview of HTML. */
export function Code({ text, language, inReply }: { text: string; language?: string; inReply?: boolean }) {
  return (
    <div className="code">
      <div className="code-actions">
        {inReply && canPreview(language) && <PreviewButton source={text} />}
        <CopyButton text={text} />
      </div>
      <LongText text={useDeferredValue(text)}>
        {(shown) => (
          <pre className="output">
            <Eventually fallback={shown}>
              {language ? <Highlighted text={shown} language={language} /> : shown}
            </Eventually>
          </pre>
        )}
      </LongText>
    </div>
  );
}

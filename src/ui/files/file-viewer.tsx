import { ArrowLeft, AtSign, Download, FileQuestionMark } from 'lucide-react';
import { extensionOf, nameOf } from '../../agent/paths.ts';
import { isDocument } from '../../agent/ports/documents.ts';
import { ax } from '../../worker/connect.ts';
import { mentionOf } from '../composer/completion.ts';
import { suggestion } from '../composer/suggestion.ts';
import { useQuery } from '../data/use-query.ts';
import { formatBytes } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { download } from '../kit/download.ts';
import { EmptyState, Loaded } from '../kit/empty-state.tsx';
import { takeFocus } from '../kit/keys.ts';
import { Picture } from '../kit/picture.tsx';
import { Code } from '../markdown/code.tsx';
import { LongText } from '../markdown/long-text.tsx';
import { Markdown } from '../markdown/markdown.tsx';
import { messages } from './messages.ts';

/** SVG is shown as its text: opened in a tab of its own, an image of that kind is a page of this origin. */
const IMAGE = /^(png|jpe?g|gif|webp|avif|bmp|ico)$/;

/** The pages and slides of a document are marked with comments, which read better as captioned rules. */
const withPageRules = (text: string) => text.replace(/^<!-- (.*) -->$/gm, '---\n`$1`\n');

function Content({ path, blob, text }: { path: string; blob: Blob; text?: string }) {
  const t = useMessages(messages);
  const extension = extensionOf(path);
  if (IMAGE.test(extension)) return <Picture blob={blob} alt={nameOf(path)} className="picture" />;
  if (text === undefined)
    return (
      <EmptyState icon={FileQuestionMark} title={t.binary}>
        {t.binaryAdvice}
      </EmptyState>
    );
  if (extension !== 'md' && !isDocument(path)) return <Code text={text} language={extension} />;
  return (
    <>
      {extension !== 'md' && <p className="small muted">{t.asText}</p>}
      <LongText text={text}>
        {(shown) => <Markdown text={extension === 'md' ? shown : withPageRules(shown)} />}
      </LongText>
    </>
  );
}

export function FileViewer({ workspace, path, onBack }: { workspace: string; path: string; onBack(): void }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const file = useQuery(
    async () => {
      const { bytes, text } = await ax.viewFile(workspace, path);
      return { blob: new Blob([bytes], { type: 'application/octet-stream' }), text };
    },
    [workspace, path],
    ['files'],
  );
  const blob = file.value?.blob;
  return (
    <>
      <div className="files-bar row tight">
        <IconButton ref={takeFocus} icon={ArrowLeft} label={t.back} onClick={onBack} />
        <h2 className="grow truncate mono" title={path}>
          {path}
        </h2>
        {blob && <span className="small muted">{formatBytes(blob.size, language)}</span>}
        <IconButton icon={AtSign} label={t.mention} onClick={() => suggestion.set(`${mentionOf(path)} `)} />
        {blob && <IconButton icon={Download} label={t.download} onClick={() => download(nameOf(path), blob)} />}
      </div>
      <div className="files-content stack">
        <Loaded query={file}>{(value) => <Content path={path} {...value} />}</Loaded>
      </div>
    </>
  );
}

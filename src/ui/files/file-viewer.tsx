import { ArrowLeft, AtSign, CodeXml, Download, FileQuestionMark, Pencil } from 'lucide-react';
import { lazy, useEffect, useRef, useState } from 'react';
import { extensionOf, nameOf } from '../../agent/paths.ts';
import { isDocument } from '../../agent/ports/documents.ts';
import type { Edit } from '../../worker/api/editing.ts';
import { ax } from '../../worker/connect.ts';
import { mentionOf } from '../composer/completion.ts';
import { suggestion } from '../composer/suggestion.ts';
import { useQuery } from '../data/use-query.ts';
import { formatBytes } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { IconButton } from '../kit/button.tsx';
import { download } from '../kit/download.ts';
import { EmptyState, Loaded, Loading } from '../kit/empty-state.tsx';
import { Picture } from '../kit/picture.tsx';
import { Code } from '../markdown/code.tsx';
import { LongText } from '../markdown/long-text.tsx';
import { Markdown } from '../markdown/markdown.tsx';
import { canPreview, HtmlPreview } from '../preview/lazy-preview.ts';
import { type FilePlace, unsavedEdits } from './edits.ts';
import { messages } from './messages.ts';

const FileEditor = lazy(() => import('./file-editor.tsx'));

/** SVG goes to the preview instead: opened in a tab of its own, an image of that kind is a page of this origin. */
const IMAGE = /^(png|jpe?g|gif|webp|avif|bmp|ico)$/;

/** The pages and slides of a document are marked with comments, which read better as captioned rules. */
const withPageRules = (text: string) => text.replace(/^<!-- (.*) -->$/gm, '---\n`$1`\n');

/** The path that an address in the file at `path` stands for, with the folder as the root of a site. */
function pathFrom(path: string, address: string): string {
  const page = `file:///${path.split('/').map(encodeURIComponent).join('/')}`;
  return decodeURIComponent(new URL(address, page).pathname.slice(1));
}

function Content({ workspace, path, blob, text, source }: FilePlace & { blob: Blob; text?: string; source: boolean }) {
  const t = useMessages(messages);
  const extension = extensionOf(path);
  if (IMAGE.test(extension)) return <Picture blob={blob} alt={nameOf(path)} className="picture" />;
  if (text === undefined)
    return (
      <EmptyState icon={FileQuestionMark} title={t.binary}>
        {t.binaryAdvice}
      </EmptyState>
    );
  if (canPreview(extension) && !source)
    return <HtmlPreview source={text} read={async (address) => ax.viewFile(workspace, pathFrom(path, address))} />;
  if (source || (extension !== 'md' && !isDocument(path))) return <Code text={text} language={extension} />;
  return (
    <>
      {extension !== 'md' && <p className="small muted">{t.asText}</p>}
      <LongText text={text}>
        {(shown) => <Markdown text={extension === 'md' ? shown : withPageRules(shown)} />}
      </LongText>
    </>
  );
}

export function FileViewer({ onBack, ...place }: FilePlace & { onBack(): void }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { workspace, path } = place;
  const [edits, setEdits] = useState(0);
  const [opened, setOpened] = useState<Edit>();
  const [source, setSource] = useState(false);
  const kept = useQuery(async () => (await unsavedEdits(workspace)).get(path) ?? null, [workspace, path, edits]);
  const file = useQuery(
    async () => {
      const { bytes, text } = await ax.viewFile(workspace, path);
      return { blob: new Blob([bytes], { type: 'application/octet-stream' }), text };
    },
    [workspace, path, edits],
    ['files'],
  );
  const back = useRef<HTMLButtonElement>(null);
  useEffect(() => back.current?.focus(), []);

  const { blob, text } = file.value ?? {};
  const edit = opened ?? kept.value;
  const extension = extensionOf(path);
  const isText = text !== undefined && kept.value === null && !edit && !isDocument(path);
  const stopEditing = () => {
    setOpened(undefined);
    setEdits(edits + 1);
    back.current?.focus();
  };
  return (
    <div className="file-viewer">
      <div className="files-bar row tight">
        <IconButton ref={back} icon={ArrowLeft} label={t.back} onClick={onBack} />
        <h2 className="grow truncate mono" title={path}>
          {path}
        </h2>
        {blob && <span className="small muted">{formatBytes(blob.size, language)}</span>}
        {isText && (extension === 'md' || canPreview(extension)) && (
          <IconButton icon={CodeXml} label={t.source} aria-pressed={source} onClick={() => setSource(!source)} />
        )}
        {isText && (
          <IconButton
            icon={Pencil}
            label={t.edit}
            onClick={async () => setOpened(await ax.editFile(workspace, path))}
          />
        )}
        <IconButton icon={AtSign} label={t.mention} onClick={() => suggestion.set(`${mentionOf(path)} `)} />
        {blob && <IconButton icon={Download} label={t.download} onClick={() => download(nameOf(path), blob)} />}
      </div>
      <Boundary fallback={<Loading />}>
        {edit ? (
          <FileEditor {...place} start={edit} onDone={stopEditing} />
        ) : (
          <div className="files-content stack">
            <Loaded query={file}>{(value) => <Content {...place} {...value} source={source} />}</Loaded>
          </div>
        )}
      </Boundary>
    </div>
  );
}

import { useEffect, useState } from 'react';
import { useQuery } from '../data/use-query.ts';
import { count } from '../i18n/format.ts';
import { defineMessages, useMessages } from '../i18n/language.ts';
import { Loaded } from '../kit/empty-state.tsx';
import { type ReadBeside, stillPage } from './still-page.ts';
import './preview.css';

const messages = defineMessages({
  en: {
    preview: 'Preview',
    scripts: 'Scripts do not run in the preview. Open the file in your browser to run them.',
    missing: (files: number) =>
      `Left out: ${count(files, 'image or style sheet', 'images or style sheets')} not in the folder.`,
  },
  ko: {
    preview: '미리 보기',
    scripts: '미리 보기에서는 스크립트를 실행하지 않습니다. 실행하려면 파일을 브라우저에서 여세요.',
    missing: (files) => `폴더에 없는 이미지·스타일시트 ${files}개는 표시하지 않았습니다.`,
  },
});

function Frame({ html, title }: { html: string; title: string }) {
  const [inner, setInner] = useState<Element | null>();
  useEffect(() => inner?.setAttribute('srcdoc', html), [inner, html]);
  return (
    <iframe
      className="preview-frame"
      src="./preview.html"
      title={title}
      onLoad={({ currentTarget }) => setInner(currentTarget.contentDocument?.querySelector('iframe#page[sandbox=""]'))}
    />
  );
}

/** Draws HTML or SVG where it can reach nothing: see `public/preview.html`. */
export default function HtmlPreview({ source, read }: { source: string; read?: ReadBeside }) {
  const t = useMessages(messages);
  const page = useQuery(() => stillPage(source, read), [source], read ? ['files'] : []);
  return (
    <Loaded query={page}>
      {({ html, scripts, missing }) => (
        <>
          {(scripts || missing > 0) && (
            <p className="small muted">
              {scripts && t.scripts} {missing > 0 && t.missing(missing)}
            </p>
          )}
          <Frame html={html} title={t.preview} />
        </>
      )}
    </Loaded>
  );
}

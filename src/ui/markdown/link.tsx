import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { openOutside } from '../../network/page-guard.ts';
import { useMessages } from '../i18n/language.ts';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { messages } from './messages.ts';

/** An address can carry data out, so the page never holds it as an `href`, and the user reads it whole first. */
export function Link({ href, children }: { href: string; children?: ReactNode }) {
  const t = useMessages(messages);
  const [asking, setAsking] = useState(false);
  const url = URL.parse(href);
  if (!url || !/^https?:$/.test(url.protocol)) return children;
  return (
    <>
      <button type="button" className="markdown-link" title={url.href} onClick={() => setAsking(true)}>
        {children}
      </button>
      {asking &&
        createPortal(
          <ConfirmDialog
            title={t.leave(url.host)}
            confirm={t.open}
            onConfirm={() => openOutside(url.href)}
            onClose={() => setAsking(false)}
          >
            <p>{t.leaveAdvice}</p>
            <pre className="output">{url.href}</pre>
          </ConfirmDialog>,
          document.body,
        )}
    </>
  );
}

import { type ReactNode, useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { messages } from './messages.ts';

const FIRST_CHARACTERS = 60_000;

/** Hands on the start of a text, and more on request, since laying out megabytes would stall the page. */
export function LongText({ text, children }: { text: string; children(shown: string): ReactNode }) {
  const t = useMessages(messages);
  const [limit, setLimit] = useState(FIRST_CHARACTERS);
  return (
    <>
      {children(text.slice(0, limit))}
      {text.length > limit && (
        <Button variant="quiet" small onClick={() => setLimit(limit * 4)}>
          {t.showMore(text.length - limit)}
        </Button>
      )}
    </>
  );
}

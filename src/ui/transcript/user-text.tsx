import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { isLong } from '../markdown/length.ts';
import { LongText } from '../markdown/long-text.tsx';
import { messages } from './messages.ts';
import { useOpened } from './view-state.ts';

const FOLDED_CHARACTERS = 1000;

/** What the user said. A long message shows its start, and opens. */
export function UserText({ id, text }: { id: string; text: string }) {
  const t = useMessages(messages);
  const [open, toggle] = useOpened(id);
  if (!isLong(text)) return <p className="prose">{text}</p>;
  return (
    <>
      {open ? (
        <LongText text={text}>{(shown) => <p className="prose">{shown}</p>}</LongText>
      ) : (
        <p className="prose user-folded">{text.slice(0, FOLDED_CHARACTERS)}</p>
      )}
      <Button className="user-unfold" variant="quiet" small aria-expanded={open} onClick={toggle}>
        {open ? t.showLess : t.showAll}
      </Button>
    </>
  );
}

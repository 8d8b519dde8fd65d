import { ChevronRight, TextCursorInput, X } from 'lucide-react';
import { memo, useState } from 'react';
import { count } from '../i18n/format.ts';
import { defineMessages, useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { Code } from '../markdown/code.tsx';
import { lineCount } from '../markdown/length.ts';

const messages = defineMessages({
  en: {
    pasted: (lines: number, characters: number) =>
      `Pasted text · ${lines > 1 ? count(lines, 'line') : count(characters, 'character')}`,
    unfold: 'Move the pasted text into the box',
    remove: 'Remove the pasted text',
  },
  ko: {
    pasted: (lines, characters) =>
      `붙여 넣은 글 · ${lines > 1 ? `${lines.toLocaleString('ko')}줄` : `${characters.toLocaleString('ko')}자`}`,
    unfold: '붙여 넣은 글을 입력란으로 옮기기',
    remove: '붙여 넣은 글 빼기',
  },
});

const GLIMPSE_CHARACTERS = 120;

/** Typing in the box does not count its lines again. */
const Pasted = memo(({ text }: { text: string }) => {
  const t = useMessages(messages);
  return (
    <>
      <span className="card-title">{t.pasted(lineCount(text), text.length)}</span>
      <span className="muted truncate">{text.slice(0, GLIMPSE_CHARACTERS)}</span>
    </>
  );
});

/** A long paste, on one line that opens. It is sent after the typed words. */
export function PasteChip({ text, onUnfold, onRemove }: { text: string; onUnfold(): void; onRemove(): void }) {
  const t = useMessages(messages);
  const [open, setOpen] = useState(false);
  return (
    <div className="paste-chip">
      <div className="row tight">
        <button type="button" className="line-button small" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRight className="chevron" />
          <Pasted text={text} />
        </button>
        <IconButton icon={TextCursorInput} label={t.unfold} small onClick={onUnfold} />
        <IconButton icon={X} label={t.remove} small onClick={onRemove} />
      </div>
      {open && (
        <div className="card-scroll">
          <Code text={text} />
        </div>
      )}
    </div>
  );
}

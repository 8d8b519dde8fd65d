import { type KeyboardEvent, type RefObject, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Summary } from '../../agent/log/summary.ts';
import { useMessages } from '../i18n/language.ts';
import { isComposing, reveal } from '../kit/keys.ts';
import { isLong } from '../markdown/length.ts';
import type { Choice } from './choices.ts';
import { completed, tokenAt } from './completion.ts';
import { messages } from './messages.ts';
import { useChoices } from './use-choices.ts';
import { useHistory } from './use-history.ts';

interface PromptBoxProps {
  ref: RefObject<HTMLTextAreaElement | null>;
  summary: Summary;
  text: string;
  onText(text: string): void;
  onSend(): void;
  onStop(): void;
  onFiles(files: File[]): void;
  /** Without it, a long paste goes into the box like any other. */
  onLongPaste?(text: string): void;
}

/** The text box, with its completions and its keys. */
export function PromptBox({ ref, summary, text, onText, onSend, onStop, onFiles, onLongPaste }: PromptBoxProps) {
  const t = useMessages(messages);
  const id = useId();
  /** Unset while there is nothing to complete: the box has no focus, or its list was closed. */
  const [caret, setCaret] = useState<number>();
  const [highlighted, setHighlighted] = useState(0);
  const token = caret === undefined ? undefined : tokenAt(text, caret);
  const choices = useChoices(summary.workspace, token);
  const active = Math.min(highlighted, choices.length - 1);
  const browse = useHistory(summary.id, (prompt) => {
    setCaret(undefined);
    onText(prompt);
  });

  const accept = (choice: Choice | undefined, send: boolean) => {
    if (!token || !choice) return;
    const next = completed(text, token, choice.word);
    flushSync(() => onText(next.text));
    ref.current?.setSelectionRange(next.caret, next.caret);
    setCaret(undefined);
    if (send && choice.runs) onSend();
  };

  /** What a key does now, if it does anything but edit the text. */
  function actionOf({ key, shiftKey, currentTarget }: KeyboardEvent<HTMLTextAreaElement>) {
    if (shiftKey) return undefined;
    const step = key === 'ArrowUp' ? -1 : key === 'ArrowDown' ? 1 : 0;
    if (choices.length > 0) {
      if (step) return () => setHighlighted((active + step + choices.length) % choices.length);
      if (key === 'Enter' || key === 'Tab') return () => accept(choices[active], key === 'Enter');
      if (key === 'Escape') return () => setCaret(undefined);
    }
    if (step) return browse(currentTarget, step < 0 ? 1 : -1) ? () => {} : undefined;
    return key === 'Enter' ? onSend : key === 'Escape' ? onStop : undefined;
  }

  return (
    <>
      {choices.length > 0 && (
        <div id={id} role="listbox" className="completions" aria-label={t.completions} tabIndex={-1}>
          {choices.map((choice, index) => (
            <div
              key={choice.word}
              ref={index === active ? reveal : undefined}
              id={`${id}-${index}`}
              role="option"
              className="line-button"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={(event) => {
                // The box keeps the focus.
                event.preventDefault();
                accept(choice, true);
              }}
            >
              <span className="completion-label">{choice.label}</span>
              <span className="muted small truncate">{choice.hint}</span>
            </div>
          ))}
        </div>
      )}
      <textarea
        ref={ref}
        className="prompt-box"
        rows={1}
        value={text}
        aria-label={t.message}
        placeholder={summary.status === 'idle' ? t.placeholder : t.placeholderWhileRunning}
        aria-autocomplete="list"
        aria-controls={choices.length > 0 ? id : undefined}
        aria-activedescendant={choices.length > 0 ? `${id}-${active}` : undefined}
        onChange={({ target }) => {
          onText(target.value);
          setCaret(target.selectionStart);
          setHighlighted(0);
        }}
        onSelect={({ currentTarget }) => token && setCaret(currentTarget.selectionStart)}
        onBlur={() => setCaret(undefined)}
        onKeyDown={(event) => {
          const action = isComposing(event) ? undefined : actionOf(event);
          if (!action) return;
          event.preventDefault();
          action();
        }}
        onPaste={(event) => {
          const { files, types } = event.clipboardData;
          // Cells copied from a spreadsheet come with a picture of themselves. The text is what was meant.
          if (files.length > 0 && !(types.includes('text/plain') && types.includes('text/html'))) {
            event.preventDefault();
            return onFiles([...files]);
          }
          const pasted = event.clipboardData.getData('text/plain').replace(/\r\n?/g, '\n');
          const { selectionStart, selectionEnd } = event.currentTarget;
          if (!onLongPaste || !isLong(pasted) || !pasted.trim()) return;
          event.preventDefault();
          onText(text.slice(0, selectionStart) + text.slice(selectionEnd));
          onLongPaste(pasted);
        }}
      />
    </>
  );
}

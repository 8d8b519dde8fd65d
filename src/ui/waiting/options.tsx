import { Check } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { focusIsFree, isComposing, moveFocus } from '../kit/keys.ts';
import { messages } from './messages.ts';

export interface Option {
  label: string;
  hint?: ReactNode;
  /** Set on each of several that can be chosen together. */
  checked?: boolean;
  onChoose(): unknown;
}

interface OptionsProps {
  options: Option[];
  /** The last line: a field for the user's own words. */
  own: { label: string; submit: string; required?: boolean; onSubmit(text: string): unknown };
  takesFocus: boolean;
}

/** Numbered answers. A digit, or the arrows and Enter, choose one; typing starts the user's own. */
export function Options({ options, own, takesFocus }: OptionsProps) {
  const t = useMessages(messages);
  const [text, setText] = useState('');
  const list = useRef<HTMLFieldSetElement>(null);
  const lines = () => list.current?.querySelectorAll<HTMLElement>('.option-target');

  useEffect(() => {
    if (takesFocus && focusIsFree()) list.current?.querySelector<HTMLElement>('.option-target')?.focus();
  }, [takesFocus]);

  const submit = () => (text.trim() || !own.required) && own.onSubmit(text.trim());
  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Words go to the field. Someone who starts a sentence as the question appears must not agree with their first space.
    if (isComposing(event) || /^[^\s1-9]$/u.test(event.key)) return list.current?.querySelector('input')?.focus();
    // A key that is held down must not answer one question after another.
    if (event.repeat && (event.key === 'Enter' || event.key === ' ')) return event.preventDefault();
    const typing = event.target instanceof HTMLInputElement;
    if (typing && event.key === 'Enter') return submit();
    if (event.key.startsWith('Arrow')) return moveFocus(event, '.option-target', 'column');
    const line = typing || event.repeat || !/^[1-9]$/.test(event.key) ? undefined : lines()?.[Number(event.key) - 1];
    if (!line) return;
    event.preventDefault();
    line.focus();
    line.click();
  }

  return (
    <fieldset ref={list} className="options" aria-label={t.answers} onKeyDown={onKeyDown}>
      {options.map(({ label, hint, checked, onChoose }, index) => (
        <button
          key={label}
          type="button"
          className="option option-target line-button"
          aria-pressed={checked}
          onClick={onChoose}
        >
          <kbd>{index + 1}</kbd>
          <span className="grow">
            <span className="option-label">{label}</span> <span className="small muted">{hint}</span>
          </span>
          {checked && <Check />}
        </button>
      ))}
      <div className="option row">
        <kbd>{options.length + 1}</kbd>
        <input
          className="option-target grow"
          aria-label={own.label}
          placeholder={own.label}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Button small disabled={own.required && !text.trim()} onClick={submit}>
          {own.submit}
        </Button>
      </div>
    </fieldset>
  );
}

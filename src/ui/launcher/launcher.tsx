import { type KeyboardEvent, useEffect, useEffectEvent, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import { useMessages } from '../i18n/language.ts';
import { isComposing, reveal, takeFocus } from '../kit/keys.ts';
import type { Entry } from './entries.tsx';
import { messages } from './messages.ts';
import { useRows } from './use-rows.ts';
import './launcher.css';

interface LauncherProps {
  name: string;
  query: string;
  onQuery(query: string): void;
  onClose(): void;
}

export default function Launcher({ name, query, onQuery, onClose }: LauncherProps) {
  const t = useMessages(messages);
  const id = useId();
  const { rows, settled } = useRows(query.trim());
  /** By id, so that rows which arrive later do not move the choice. */
  const [highlighted, setHighlighted] = useState<string>();
  /** Enter came before the results, and must not start a task that was meant to find a file. */
  const [entered, setEntered] = useState(false);
  const active = Math.max(
    0,
    rows.findIndex((row) => row.id === highlighted),
  );
  const task = rows.find((row) => row.id === 'task');

  function choose(row: Entry | undefined) {
    if (!row) return;
    // Closing gives the focus back, and so comes before whatever takes it next.
    flushSync(onClose);
    void row.run();
  }

  const chooseLate = useEffectEvent(() => queueMicrotask(() => choose(rows[active])));
  useEffect(() => {
    if (entered && settled) chooseLate();
  }, [entered, settled]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (isComposing(event) || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) setHighlighted(rows.at((active + step) % rows.length)?.id);
    else if (event.ctrlKey || event.metaKey) choose(task);
    else if (settled || highlighted || (rows[active] && rows[active] !== task)) choose(rows[active]);
    else setEntered(true);
  }

  return (
    <>
      <input
        ref={takeFocus}
        role="combobox"
        aria-label={name}
        aria-autocomplete="list"
        aria-expanded={rows.length > 0}
        aria-controls={id}
        aria-activedescendant={rows.length > 0 ? `${id}-${active}` : undefined}
        autoComplete="off"
        spellCheck={false}
        placeholder={t.placeholder}
        value={query}
        onChange={({ target }) => {
          onQuery(target.value);
          setHighlighted(undefined);
          setEntered(false);
        }}
        onKeyDown={onKeyDown}
      />
      <div
        id={id}
        role="listbox"
        className="launcher-rows"
        aria-label={t.results}
        aria-busy={!settled}
        hidden={rows.length === 0}
        tabIndex={-1}
      >
        {rows.map((row, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the box has the focus, and takes the keys for its options.
          <div
            key={row.id}
            ref={index === active && highlighted ? reveal : undefined}
            id={`${id}-${index}`}
            role="option"
            className="line-button"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={() => choose(row)}
          >
            <row.icon className="muted" />
            <span className="launcher-label truncate">{row.label}</span>
            <span className="muted small truncate">{row.hint}</span>
            <span className="launcher-kind muted small">{t.kinds[row.kind]}</span>
          </div>
        ))}
      </div>
      <div className="launcher-foot row wrap small muted">
        <span role="status" className={rows.length > 0 || !settled ? 'visually-hidden' : 'grow'}>
          {settled && (rows.length > 0 ? t.found(rows.length) : t.nothing)}
        </span>
        {[
          ['↑↓', t.move],
          ['Enter', t.open],
          ['Ctrl+Enter', t.start],
          ['Esc', t.close],
        ].map(([keys, does]) => (
          <span key={keys}>
            <kbd>{keys}</kbd> {does}
          </span>
        ))}
      </div>
    </>
  );
}

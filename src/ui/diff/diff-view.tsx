import { createElement, useMemo, useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { LongText } from '../markdown/long-text.tsx';
import { messages } from './messages.ts';
import { diffRows, piecesOf, type Row, revealed } from './rows.ts';
import './diff.css';

const FIRST_ROWS = 300;

function DiffRow({ row }: { row: Row }) {
  const t = useMessages(messages);
  if (row.sign === 'gap') return <div className="diff-gap">⋯</div>;
  const words = (text: string) =>
    piecesOf({ ...row, text }).map(({ text, changed }, key) =>
      // A changed line end would otherwise be invisible.
      changed ? createElement('mark', { key }, revealed(text).replace('\r', '␍')) : revealed(text).replace('\r', ''),
    );
  return (
    <div className="diff-line" data-sign={row.sign}>
      <span className="diff-number">{row.after ?? row.before}</span>
      <span className="diff-sign">{row.sign}</span>
      <span className="diff-text">
        <LongText text={row.text}>{words}</LongText>
        {row.unterminated && row.text === row.counterpart && <span className="muted"> {t.noLineEnd}</span>}
      </span>
    </div>
  );
}

export function DiffRows({ rows }: { rows: Row[] }) {
  const t = useMessages(messages);
  const [limit, setLimit] = useState(FIRST_ROWS);
  if (rows.length === 0) return <p className="diff-note">{t.sameText}</p>;
  return (
    <div className="diff mono">
      {rows.slice(0, limit).map((row, key) => createElement(DiffRow, { key, row }))}
      {rows.length > limit && (
        <Button variant="quiet" small onClick={() => setLimit(limit * 4)}>
          {t.moreLines(rows.length - limit)}
        </Button>
      )}
    </div>
  );
}

export function DiffView({ before, after }: { before: string; after: string }) {
  return <DiffRows rows={useMemo(() => diffRows(before, after), [before, after])} />;
}

import { ChevronRight } from 'lucide-react';
import { type ReactNode, use, useState } from 'react';
import type { Change } from '../../agent/log/records.ts';
import { isFile } from '../../agent/rewind/file-history.ts';
import { ContentSource } from '../data/content-source.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Loaded } from '../kit/empty-state.tsx';
import { More } from '../kit/short-list.tsx';
import { ChangeBadge } from './change-badge.tsx';
import { DiffRows } from './diff-view.tsx';
import { messages } from './messages.ts';
import { diffRows, revealed } from './rows.ts';

const FIRST_FILES = 30;
const OPEN_FILES = 5;

/** One file's change: a line that opens to its diff. `actions` go at the line's end. */
function ChangeView({ change, open = true, actions }: { change: Change; open?: boolean; actions?: ReactNode }) {
  const t = useMessages(messages);
  const source = use(ContentSource);
  const [shown, setShown] = useState(open);
  const diff = useQuery(async () => {
    if (!shown) return undefined;
    if (!isFile(change.before) && !isFile(change.after)) return 'folder' as const;
    const { before, after } = await source.changeTexts(change);
    const binary = (isFile(change.before) && before === undefined) || (isFile(change.after) && after === undefined);
    if (binary) return 'binary' as const;
    return !before && !after ? ('empty' as const) : diffRows(before ?? '', after ?? '');
  }, [change, shown]);
  const rows = Array.isArray(diff.value) ? diff.value : [];
  const lines = (sign: string) => rows.filter((row) => row.sign === sign).length;
  return (
    <div className="change">
      <div className="change-head row">
        <button type="button" className="row grow" aria-expanded={shown} onClick={() => setShown(!shown)}>
          <ChevronRight className="chevron" />
          <span className="change-path mono">{revealed(change.path)}</span>
          <ChangeBadge change={change} />
          {rows.length > 0 && (
            <span className="change-counts small">
              <span className="toned" data-tone="good">
                +{lines('+')}
              </span>{' '}
              <span className="toned" data-tone="bad">
                −{lines('-')}
              </span>
            </span>
          )}
        </button>
        {actions}
      </div>
      {shown && (
        <Loaded query={diff}>
          {(value) => (typeof value === 'string' ? <p className="diff-note">{t[value]}</p> : <DiffRows rows={rows} />)}
        </Loaded>
      )}
    </div>
  );
}

/** A change set of any size. */
export function ChangeList({ changes, actionsFor }: { changes: Change[]; actionsFor?(change: Change): ReactNode }) {
  const [limit, setLimit] = useState(FIRST_FILES);
  const files = changes.filter((change) => isFile(change.before) || isFile(change.after));
  const ordered = [...new Set([...files, ...changes])];
  return (
    <div className="stack tight">
      {ordered.slice(0, limit).map((change, index) => (
        <ChangeView
          key={change.path}
          change={change}
          open={index < Math.min(files.length, OPEN_FILES)}
          actions={actionsFor?.(change)}
        />
      ))}
      <More left={ordered.length - limit} onClick={() => setLimit(limit * 4)} />
    </div>
  );
}

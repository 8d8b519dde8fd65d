import { Files } from 'lucide-react';
import { use, useMemo, useState } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Hash } from '../../agent/log/records.ts';
import { extensionOf } from '../../agent/paths.ts';
import { changesAfter, filesAt, isFile } from '../../agent/rewind/file-history.ts';
import { ContentSource } from '../data/content-source.ts';
import { useQuery } from '../data/use-query.ts';
import { ChangeList } from '../diff/change-view.tsx';
import { useMessages } from '../i18n/language.ts';
import { EmptyState, Loaded } from '../kit/empty-state.tsx';
import { Switch } from '../kit/fields.tsx';
import { ShortList } from '../kit/short-list.tsx';
import { Code } from '../markdown/code.tsx';
import { Disclosure } from './disclosure.tsx';
import { messages } from './messages.ts';

/** With more files than this, each waits to be opened. */
const MOST_OPEN = 3;
const FIRST_FILES = 50;

function FileText({ path, hash }: { path: string; hash: Hash }) {
  const t = useMessages(messages);
  const source = use(ContentSource);
  const texts = useQuery(() => source.changeTexts({ path, before: null, after: hash }), [path, hash]);
  return (
    <Loaded query={texts}>
      {({ after }) =>
        after === undefined ? <p className="muted">{t.binary}</p> : <Code text={after} language={extensionOf(path)} />
      }
    </Loaded>
  );
}

/** The files that the session touches, just after `seq`: what has changed in them so far, or their whole text. */
export function FilesView({ log, seq }: { log: Event[]; seq: number }) {
  const t = useMessages(messages);
  const [whole, setWhole] = useState(false);
  const files = useMemo(
    () => (whole ? [...filesAt(log, seq)].filter((file): file is [string, Hash] => isFile(file[1])).sort() : []),
    [log, seq, whole],
  );
  const changes = useMemo(() => (whole ? [] : changesAfter(log.slice(0, seq), 0)), [log, seq, whole]);

  return (
    <div className="stack">
      <Switch label={t.wholeFiles} checked={whole} onChange={setWhole} />
      {changes.length > 0 && <ChangeList changes={changes} />}
      {files.length > 0 && (
        <ShortList entries={files} first={FIRST_FILES}>
          {([path, hash]) => (
            <Disclosure key={path} label={path} initiallyOpen={files.length <= MOST_OPEN}>
              <FileText path={path} hash={hash} />
            </Disclosure>
          )}
        </ShortList>
      )}
      {changes.length + files.length === 0 && (
        <EmptyState icon={Files} title={t.noFiles}>
          {t.goOn}
        </EmptyState>
      )}
    </div>
  );
}

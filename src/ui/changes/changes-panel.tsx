import { Download, FileDiff, Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { Change } from '../../agent/log/records.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { openDialog } from '../app/dialogs.tsx';
import { useQuery } from '../data/use-query.ts';
import { ChangeList } from '../diff/change-view.tsx';
import { OpenFileButton } from '../files/open-file.tsx';
import { useMessages } from '../i18n/language.ts';
import { Button, IconButton } from '../kit/button.tsx';
import { download } from '../kit/download.ts';
import { EmptyState, Loaded } from '../kit/empty-state.tsx';
import { showProgress } from '../kit/toast.tsx';
import { GoBackDialog } from '../rewind/go-back-dialog.tsx';
import { messages } from './messages.ts';

/** The session's whole diff. */
export default function ChangesPanel({ summary }: { summary: Summary }) {
  const t = useMessages(messages);
  const latest = useQuery(() => ax.sessionChanges(summary.id), [summary.id, summary.seq]);
  // The list stays on the screen while it is read again.
  const [shown, setShown] = useState(latest);
  if (latest !== shown && (latest.value || latest.error)) setShown(latest);

  const exportPatch = async () =>
    download(`${summary.folder}.patch`, await showProgress(t.exporting, ax.exportPatch(summary.id)));
  const revert = (path: string) =>
    openDialog((onClose) => (
      <GoBackDialog
        {...{ summary, onClose }}
        title={t.revertTitle}
        confirm={t.revert}
        target={() => 1}
        parts={{ conversation: false, files: true, paths: [path] }}
      />
    ));
  const actionsFor = (change: Change) => (
    <div className="row tight">
      <OpenFileButton workspace={summary.workspace} change={change} />
      <IconButton small icon={Undo2} label={t.revertFile(change.path)} onClick={() => revert(change.path)} />
    </div>
  );

  return (
    <Loaded query={shown}>
      {(changes) =>
        changes.length === 0 ? (
          <EmptyState icon={FileDiff} title={t.empty}>
            {t.emptyAdvice}
          </EmptyState>
        ) : (
          <div className="panel-body stack">
            <div className="row">
              <span className="grow muted">{t.changed(changes.length)}</span>
              <Button small icon={Download} title={t.patchHint} onClick={exportPatch}>
                {t.exportPatch}
              </Button>
            </div>
            <ChangeList changes={changes} actionsFor={actionsFor} />
          </div>
        )
      }
    </Loaded>
  );
}

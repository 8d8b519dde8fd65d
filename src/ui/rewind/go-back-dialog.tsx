import { type ReactNode, useState } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { isFile } from '../../agent/rewind/file-history.ts';
import type { Restoration } from '../../agent/rewind/restore.ts';
import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { ChangeList } from '../diff/change-view.tsx';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { Loaded } from '../kit/empty-state.tsx';
import { Switch } from '../kit/fields.tsx';
import { Notice } from '../kit/notice.tsx';
import { useBusy } from '../kit/use-busy.ts';
import { messages } from './messages.ts';

const NAMED_CONFLICTS = 10;

interface GoBackProps {
  summary: Summary;
  /** The event to go back to. */
  target(): Promise<number> | number;
  title: string;
  confirm: string;
  /** What goes back. The user chooses what is left unset. */
  parts?: { conversation?: boolean; files?: boolean; paths?: string[] };
  disabled?: boolean;
  onDone?(): unknown;
  onClose(): void;
  children?: ReactNode;
}

/** Shows what a rewind would change, then makes it. */
export function GoBackDialog(props: GoBackProps) {
  const { summary, target, title, confirm, parts = {}, disabled, onDone, onClose, children } = props;
  const t = useMessages(messages);
  const [conversation, setConversation] = useState(parts.conversation ?? true);
  const [files, setFiles] = useState(parts.files ?? true);
  const [overwrite, setOverwrite] = useState(false);
  const [failures, setFailures] = useState(0);
  const [busy, during] = useBusy();
  // The rewind's own writes are no news.
  const preview = useQuery(
    async () => ax.previewRewind(summary.id, await target(), parts.paths),
    [failures],
    busy ? [] : ['files'],
  );
  const conflicts = preview.value?.conflicts ?? [];
  const moving = preview.value?.changes.filter(({ path }) => overwrite || !conflicts.includes(path));

  const goBack = async () => {
    const to = await target();
    await ax.cancel(summary.id);
    // With no conflict shown, one that has arisen since is refused.
    const options = { conversation, files, paths: parts.paths, overwrite: conflicts.length ? overwrite : undefined };
    await ax.rewind(summary.id, to, options).catch((error: unknown) => {
      setFailures(failures + 1);
      throw error;
    });
    onClose();
    await onDone?.();
  };

  const ready = !disabled && (!files || moving) && (conversation || (files && moving?.length));
  const actions = (
    <>
      <Button onClick={onClose}>{t.cancel}</Button>
      <Button
        variant={files && overwrite ? 'danger' : 'primary'}
        busy={busy}
        disabled={!ready}
        onClick={() => during(goBack)}
      >
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={actions} wide>
      {children}
      {summary.status !== 'idle' && <Notice tone="warn">{t.stopsRun}</Notice>}
      {parts.conversation === undefined && (
        <Switch label={t.conversation} hint={t.conversationHint} checked={conversation} onChange={setConversation} />
      )}
      {parts.files === undefined && <Switch label={t.files} hint={t.filesHint} checked={files} onChange={setFiles} />}
      {files && conflicts.length > 0 && (
        <Notice tone="warn" title={t.conflicts(conflicts.length)}>
          <div className="stack tight">
            <span className="mono small">
              {conflicts.slice(0, NAMED_CONFLICTS).join(', ')}
              {conflicts.length > NAMED_CONFLICTS && ', …'}
            </span>
            <Switch
              label={t.overwrite}
              hint={overwrite ? t.overwriting : t.keeping}
              checked={overwrite}
              onChange={setOverwrite}
            />
          </div>
        </Notice>
      )}
      {files && <Loaded query={preview}>{() => <MovingFiles changes={moving ?? []} />}</Loaded>}
    </Dialog>
  );
}

function MovingFiles({ changes }: Pick<Restoration, 'changes'>) {
  const t = useMessages(messages);
  const files = changes.filter(({ before, after }) => isFile(before) || isFile(after));
  return (
    <div className="stack tight">
      <span className="muted small">{files.length > 0 ? t.willChange(files.length) : t.noFiles}</span>
      <ChangeList changes={files} />
    </div>
  );
}

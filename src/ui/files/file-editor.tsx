import { type KeyboardEvent, useState } from 'react';
import { messageOf } from '../../agent/failure.ts';
import type { Edit } from '../../worker/api/editing.ts';
import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { DiffView } from '../diff/diff-view.tsx';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { isShortcut, takeFocus } from '../kit/keys.ts';
import { Notice } from '../kit/notice.tsx';
import { type FilePlace, keepEdit } from './edits.ts';
import { messages } from './messages.ts';

/** `start` is the file as it was opened, or what was typed into it earlier. */
export default function FileEditor({ start, onDone, ...place }: FilePlace & { start: Edit; onDone(): void }) {
  const t = useMessages(messages);
  const { workspace, path } = place;
  const [edit, setEdit] = useState<Edit>({ text: start.text, base: start.base });
  const [saving, setSaving] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [refusals, setRefusals] = useState(0);
  const [asking, setAsking] = useState<'discard' | 'compare'>();
  const disk = useQuery(() => ax.editFile(workspace, path), [workspace, path, refusals], ['files']);
  const file = disk.value;
  const changed = file?.text !== edit.text || file.base === null;
  const stale = file !== undefined && file.base !== edit.base && changed && !saving;

  function type(text: string) {
    const typed = { text, base: changed ? edit.base : file.base };
    setEdit(typed);
    void keepEdit(place, text === file?.text && file.base !== null ? undefined : typed);
  }

  async function finish() {
    await keepEdit(place);
    onDone();
  }

  async function save(base = edit.base) {
    if (saving) return;
    if (!changed) return finish();
    setSaving(true);
    setProblem(undefined);
    try {
      if ((await ax.saveFile(workspace, path, { text: edit.text, base })) === 'saved') await finish();
      else setRefusals(refusals + 1);
    } catch (error) {
      setProblem(messageOf(error));
    }
    setSaving(false);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!isShortcut(event, 'S')) return;
    event.preventDefault();
    void save();
  }

  const failure = problem ?? disk.error;
  const compare = (
    <Button small onClick={() => setAsking('compare')}>
      {t.compare}
    </Button>
  );
  return (
    <div className="files-content stack">
      {stale && (
        <Notice tone={refusals > 0 ? 'bad' : 'warn'} title={refusals > 0 ? t.notSaved : undefined} action={compare}>
          {file.base === null ? t.deletedMeanwhile : t.changedMeanwhile}
        </Notice>
      )}
      {failure && <Notice tone="bad">{failure}</Notice>}
      <textarea
        ref={takeFocus}
        className="file-editor input mono"
        aria-label={t.textOf(path)}
        spellCheck={false}
        wrap={/\.(md|txt)$/i.test(path) ? 'soft' : 'off'}
        readOnly={saving}
        value={edit.text}
        onChange={({ target }) => type(target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="row wrap">
        <span className="grow small muted">
          {file && [file.format, changed && t.unsaved].filter(Boolean).join(' · ')}
        </span>
        <Button onClick={() => (changed ? setAsking('discard') : finish())}>
          {changed ? t.discard : t.stopEditing}
        </Button>
        <Button variant="primary" busy={saving} disabled={!changed} title="Ctrl+S" onClick={() => save()}>
          {t.save}
        </Button>
      </div>
      {asking && (
        <ConfirmDialog
          wide
          danger
          title={asking === 'discard' ? t.discardTitle : t.replaceTitle}
          confirm={asking === 'discard' ? t.discard : t.replace}
          onConfirm={() => (asking === 'discard' ? finish() : save(file?.base))}
          onClose={() => setAsking(undefined)}
        >
          <p>{t.difference}</p>
          <DiffView before={file?.text ?? ''} after={edit.text} />
        </ConfirmDialog>
      )}
    </div>
  );
}

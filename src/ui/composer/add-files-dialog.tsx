import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { formatBytes } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { ShortList } from '../kit/short-list.tsx';
import { mentionOf } from './completion.ts';
import { messages } from './messages.ts';
import { suggestion } from './suggestion.ts';

const MOST_MENTIONS = 10;

export interface PlacedFile {
  path: string;
  file: File;
}

/** The model reads files only from the folder, and nothing is written there unasked. */
export function AddFilesDialog(props: { summary: Summary; files: PlacedFile[]; onClose(): void }) {
  const { summary, files, onClose } = props;
  const t = useMessages(messages);
  const language = useLanguage();
  const add = async () => {
    const paths = await ax.importFiles(summary.workspace, files);
    if (paths.length <= MOST_MENTIONS) suggestion.set(`${paths.map(mentionOf).join(' ')} `);
  };
  return (
    <ConfirmDialog title={t.addFiles(summary.folder)} confirm={t.add} onConfirm={add} onClose={onClose}>
      <p>{t.addFilesAdvice}</p>
      <ShortList entries={files} first={MOST_MENTIONS}>
        {({ path, file }) => (
          <div className="row">
            <span className="grow mono truncate">{path}</span>
            <span className="muted small">{formatBytes(file.size, language)}</span>
          </div>
        )}
      </ShortList>
    </ConfirmDialog>
  );
}

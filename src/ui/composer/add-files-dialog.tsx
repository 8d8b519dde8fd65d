import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { formatBytes } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { mentionOf } from './completion.ts';
import { messages } from './messages.ts';
import { suggestion } from './suggestion.ts';

const MOST_MENTIONS = 10;

/** The model reads files only from the folder, and nothing is written there unasked. */
export default function AddFilesDialog({
  summary,
  files,
  onClose,
}: {
  summary: Summary;
  files: File[];
  onClose(): void;
}) {
  const t = useMessages(messages);
  const language = useLanguage();
  const add = async () => {
    const chosen = files.map((file) => ({ path: file.name, file }));
    const paths = await ax.importFiles(summary.workspace, chosen);
    if (paths.length <= MOST_MENTIONS) suggestion.set(`${paths.map(mentionOf).join(' ')} `);
  };
  return (
    <ConfirmDialog title={t.addFiles(summary.folder)} confirm={t.add} onConfirm={add} onClose={onClose}>
      <p>{t.addFilesAdvice}</p>
      <ul>
        {files.map(({ name, size }) => (
          <li key={name}>
            {name} <span className="muted small">{formatBytes(size, language)}</span>
          </li>
        ))}
      </ul>
    </ConfirmDialog>
  );
}

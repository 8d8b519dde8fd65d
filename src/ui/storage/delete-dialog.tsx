import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { navigate, useLocation } from '../app/location.ts';
import { useMessages } from '../i18n/language.ts';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { messages } from './messages.ts';

export default function DeleteDialog({ summary, onClose }: { summary: Summary; onClose(): void }) {
  const t = useMessages(messages);
  const { rest } = useLocation();
  async function remove() {
    await ax.deleteSession(summary.id);
    if (rest.split('/')[0] === summary.id) navigate('');
  }
  return (
    <ConfirmDialog title={t.deleteTitle} confirm={t.delete} danger onConfirm={remove} onClose={onClose}>
      <p>{t.deleteText(summary.title)}</p>
    </ConfirmDialog>
  );
}

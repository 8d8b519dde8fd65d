import { useState } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { TextField } from '../kit/fields.tsx';
import { messages } from './messages.ts';

export default function RenameDialog({ summary, onClose }: { summary: Summary; onClose(): void }) {
  const t = useMessages(messages);
  const [title, setTitle] = useState(summary.title);
  const rename = async () => {
    await ax.rename(summary.id, title.trim());
    onClose();
  };
  return (
    <Dialog title={t.rename} onClose={onClose}>
      <form className="row" onSubmit={rename}>
        <TextField
          className="grow"
          label={t.title}
          hideLabel
          value={title}
          onChange={setTitle}
          onFocus={(event) => event.target.select()}
        />
        <Button type="submit" variant="primary" disabled={!title.trim()}>
          {t.save}
        </Button>
      </form>
    </Dialog>
  );
}

import { useState } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { useMessages } from '../i18n/language.ts';
import { TextArea } from '../kit/fields.tsx';
import { GoBackDialog } from './go-back-dialog.tsx';
import { messages } from './messages.ts';
import { pointOf } from './point.ts';

interface StepProps {
  summary: Summary;
  event: Event;
  onClose(): void;
}

export function RewindDialog({ summary, event, onClose }: StepProps) {
  const t = useMessages(messages);
  const title =
    event.type === 'user-said'
      ? t.rewindPromptTitle
      : event.type === 'shell-started'
        ? t.rewindCommandTitle
        : t.rewindTitle;
  return <GoBackDialog {...{ summary, title, onClose }} confirm={t.rewind} target={() => pointOf(summary, event)} />;
}

export function RetryDialog({ summary, event, onClose }: StepProps) {
  const t = useMessages(messages);
  const prompt = event.type === 'user-said' ? event : undefined;
  const [text, setText] = useState(prompt?.text ?? '');
  return (
    <GoBackDialog
      {...{ summary, onClose }}
      title={t.retryTitle}
      confirm={t.retry}
      target={() => pointOf(summary, event)}
      parts={{ conversation: true }}
      disabled={!text.trim() && !prompt?.images}
      onDone={() => ax.send(summary.id, text, prompt?.images)}
    >
      <TextArea label={t.prompt} rows={4} value={text} onChange={setText} />
    </GoBackDialog>
  );
}

import type { Change } from '../../agent/log/records.ts';
import { useMessages } from '../i18n/language.ts';
import { Badge } from '../kit/notice.tsx';
import { messages } from './messages.ts';

/** Marks a file that is new or deleted. */
export function ChangeBadge({ change }: { change: Change }) {
  const t = useMessages(messages);
  if (change.before === null) return <Badge tone="good">{change.after === 'directory' ? t.newFolder : t.added}</Badge>;
  return change.after === null && <Badge tone="bad">{t.deleted}</Badge>;
}

import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMessages } from '../i18n/language.ts';
import { messages } from './messages.ts';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps) {
  return (
    <div className="empty-state stack">
      <Icon />
      <strong>{title}</strong>
      <div className="muted">{children}</div>
      {action}
    </div>
  );
}

export function Loading() {
  return (
    <div className="loading row muted" role="status">
      <LoaderCircle className="spinner" />
      {useMessages(messages).loading}
    </div>
  );
}

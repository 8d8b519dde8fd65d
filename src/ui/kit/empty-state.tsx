import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Query } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { messages } from './messages.ts';
import { Notice } from './notice.tsx';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** It is all that its page shows, and so its title is the page's heading. */
  page?: boolean;
  action?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, page, action, children }: EmptyStateProps) {
  return (
    <div className="empty-state stack">
      <Icon />
      {page ? <h1>{title}</h1> : <strong>{title}</strong>}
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

/** Draws a query's value, or else its wait or its error. */
export function Loaded<Value>({ query, children }: { query: Query<Value>; children(value: Value): ReactNode }) {
  if (query.error !== undefined) return <Notice tone="bad">{query.error}</Notice>;
  return query.value === undefined ? <Loading /> : children(query.value);
}

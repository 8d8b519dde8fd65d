import { CircleAlert } from 'lucide-react';
import { useMessages } from '../i18n/language.ts';
import { Button } from './button.tsx';
import { EmptyState } from './empty-state.tsx';
import { messages } from './messages.ts';

/** In place of the whole app, when its worker could not be loaded. */
export function NotStarted({ cause }: { cause: string }) {
  const t = useMessages(messages);
  const reload = <Button onClick={() => location.reload()}>{t.reload}</Button>;
  return (
    <main className="app">
      <EmptyState icon={CircleAlert} title={t.notStarted} action={reload}>
        <p role="alert">{t.notStartedAdvice}</p>
        <code>{cause}</code>
      </EmptyState>
    </main>
  );
}

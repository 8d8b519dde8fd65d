import { MessageSquareDashed } from 'lucide-react';
import { useMemo } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Message } from '../../agent/ports/model.ts';
import { latestRequest } from '../../share/moments.ts';
import { useMessages } from '../i18n/language.ts';
import { CopyButton } from '../kit/copy-button.tsx';
import { EmptyState } from '../kit/empty-state.tsx';
import { Disclosure } from './disclosure.tsx';
import { messages } from './messages.ts';

function textOf(message: Message): string {
  const calls = message.role === 'assistant' ? message.calls : [];
  return [message.text, ...calls.map(({ name, input }) => `${name} ${JSON.stringify(input)}`)]
    .filter(Boolean)
    .join('\n');
}

export function RequestView({ log }: { log: Event[] }) {
  const t = useMessages(messages);
  const latest = useMemo(() => latestRequest(log), [log]);
  if (!latest)
    return (
      <EmptyState icon={MessageSquareDashed} title={t.noRequest}>
        {t.goOn}
      </EmptyState>
    );

  const { model, request } = latest;
  const lastReply = request.messages.findLastIndex(({ role }) => role === 'assistant');
  const parts = [
    { label: t.system, text: request.system, isNew: false },
    { label: t.tools(request.tools.length), text: JSON.stringify(request.tools, null, 2), isNew: false },
    ...request.messages.map((message, index) => ({
      label: t.roles[message.role],
      text: textOf(message),
      isNew: index > lastReply,
    })),
  ].map((part, place) => ({ ...part, key: `${place}:${part.isNew}` }));
  return (
    <div className="stack">
      <div className="row">
        <span className="grow small muted">{t.request(model, request.messages.length)}</span>
        <CopyButton text={() => JSON.stringify(request, null, 2)}>{t.copyJson}</CopyButton>
      </div>
      <div>
        {parts.map(({ key, label, text, isNew }) => (
          <Disclosure key={key} label={label} hint={text.slice(0, 120)} initiallyOpen={isNew}>
            <pre className="output">{text}</pre>
          </Disclosure>
        ))}
      </div>
    </div>
  );
}

import { MessageSquareDashed } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Event } from '../../agent/log/events.ts';
import type { Message } from '../../agent/ports/model.ts';
import { latestRequest } from '../../share/moments.ts';
import { useMessages } from '../i18n/language.ts';
import { CopyButton } from '../kit/copy-button.tsx';
import { EmptyState } from '../kit/empty-state.tsx';
import { More } from '../kit/short-list.tsx';
import { Code } from '../markdown/code.tsx';
import { Disclosure } from './disclosure.tsx';
import { messages } from './messages.ts';

const LAST_MESSAGES = 30;

function textOf(message: Message): string {
  const calls = message.role === 'assistant' ? message.calls : [];
  return [message.text, ...calls.map(({ name, input }) => `${name} ${JSON.stringify(input)}`)]
    .filter(Boolean)
    .join('\n');
}

const Part = ({ label, text, isNew }: { label: string; text: string; isNew?: boolean }) => (
  <Disclosure label={label} hint={text.slice(0, 120)} initiallyOpen={isNew}>
    <Code text={text} />
  </Disclosure>
);

export function RequestView({ log }: { log: Event[] }) {
  const t = useMessages(messages);
  const latest = useMemo(() => latestRequest(log), [log]);
  const [limit, setLimit] = useState(LAST_MESSAGES);
  if (!latest)
    return (
      <EmptyState icon={MessageSquareDashed} title={t.noRequest}>
        {t.goOn}
      </EmptyState>
    );

  const { model, request } = latest;
  const lastReply = request.messages.findLastIndex(({ role }) => role === 'assistant');
  const first = Math.max(0, request.messages.length - limit);
  return (
    <div className="stack">
      <div className="row">
        <span className="grow small muted">{t.request(model, request.messages.length)}</span>
        <CopyButton text={() => JSON.stringify(request, null, 2)}>{t.copyJson}</CopyButton>
      </div>
      <div>
        <Part label={t.system} text={request.system} />
        <Part label={t.tools(request.tools.length)} text={JSON.stringify(request.tools, null, 2)} />
        <More left={first} onClick={() => setLimit(limit * 4)} />
        {request.messages.slice(first).map((message, offset) => {
          const isNew = first + offset > lastReply;
          const key = `${first + offset}:${isNew}`;
          return <Part key={key} label={t.roles[message.role]} text={textOf(message)} isNew={isNew} />;
        })}
      </div>
    </div>
  );
}

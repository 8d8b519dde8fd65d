import { useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { Badge } from '../kit/notice.tsx';
import { Markdown } from '../markdown/markdown.tsx';
import { messages } from './messages.ts';
import { Options } from './options.tsx';
import type { QuestionProps } from './waiting-card.tsx';

/** The model's questions, one at a time. */
export function Questions({ waiting: { questions }, takesFocus, answer }: QuestionProps<'question'>) {
  const t = useMessages(messages);
  const [given, setGiven] = useState<string[]>([]);
  const [ticked, setTicked] = useState<string[]>([]);
  const { question = '', header, options = [], multiSelect } = questions[given.length] ?? {};
  const last = given.length >= questions.length - 1;

  const reply = (text: string) => {
    const all = [...given, text];
    setTicked([]);
    if (!last) return setGiven(all);
    const labelled = all.map((text, index) => `${questions[index]?.question}\n${text}`);
    return answer({ allow: true, text: all.length === 1 ? text : labelled.join('\n\n') });
  };
  const tick = (label: string) =>
    setTicked(ticked.includes(label) ? ticked.filter((other) => other !== label) : [...ticked, label]);

  return (
    <>
      <div className="waiting-body stack tight">
        {(header || questions.length > 1) && (
          <div className="row small muted">
            {header && <Badge tone="accent">{header}</Badge>}
            {questions.length > 1 && `${given.length + 1} / ${questions.length}`}
          </div>
        )}
        <Markdown text={question} />
      </div>
      <Options
        key={given.length}
        takesFocus={takesFocus}
        options={options.map(({ label, description }) => ({
          label,
          hint: description,
          checked: multiSelect ? ticked.includes(label) : undefined,
          onChoose: () => (multiSelect ? tick(label) : reply(label)),
        }))}
        own={{
          label: t.ownAnswer,
          submit: last ? t.answer : t.next,
          required: ticked.length === 0,
          onSubmit: (text) => reply([...ticked, text].filter(Boolean).join(', ')),
        }}
      />
    </>
  );
}

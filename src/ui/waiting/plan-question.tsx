import { useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { TextArea } from '../kit/fields.tsx';
import { takeFocus } from '../kit/keys.ts';
import { Markdown } from '../markdown/markdown.tsx';
import { messages } from './messages.ts';
import { Options } from './options.tsx';
import type { QuestionProps } from './waiting-card.tsx';

export function PlanQuestion({ waiting, takesFocus, answer }: QuestionProps<'plan'>) {
  const t = useMessages(messages);
  const [text, setText] = useState(waiting.plan);
  const [editing, setEditing] = useState(false);
  const plan = text.trim() && text !== waiting.plan ? text : undefined;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so must be within the keyboard's reach. */}
      <div className="waiting-body" tabIndex={0}>
        {editing ? (
          <TextArea ref={takeFocus} label={t.plan} hideLabel mono rows={12} value={text} onChange={setText} />
        ) : (
          <Markdown text={plan ?? waiting.plan} />
        )}
      </div>
      <Options
        takesFocus={takesFocus}
        options={[
          { label: plan ? t.approveEdited : t.approve, onChoose: () => answer({ allow: true, plan }) },
          { label: editing ? t.preview : t.edit, onChoose: () => setEditing(!editing) },
        ]}
        own={{
          label: t.comment,
          submit: t.sendBack,
          onSubmit: (text) => answer({ allow: false, text: text || undefined, plan }),
        }}
      />
    </>
  );
}

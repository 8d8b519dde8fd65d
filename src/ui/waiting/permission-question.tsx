import { ChangeList } from '../diff/change-view.tsx';
import { useMessages } from '../i18n/language.ts';
import { useWorkerWords } from '../i18n/worker-words.ts';
import { CallInput } from '../transcript/call-input.tsx';
import { messages as transcriptMessages } from '../transcript/messages.ts';
import { wordRuling } from '../transcript/note-words.ts';
import { lookOf } from '../transcript/tool-look.ts';
import { messages } from './messages.ts';
import { type Option, Options } from './options.tsx';
import type { QuestionProps } from './waiting-card.tsx';

export function PermissionQuestion({ waiting, takesFocus, answer }: QuestionProps<'permission'>) {
  const t = useMessages(messages);
  const words = useMessages(transcriptMessages);
  const worded = useWorkerWords();
  const { call, changes, ruling, rules } = waiting;
  const rule = <code>{rules.join(', ')}</code>;
  const lasting: Option[] = [
    { label: t.session, hint: rule, onChoose: () => answer({ allow: true, scope: 'session' }) },
    {
      label: t.always,
      hint: (
        <>
          {t.saves} {rule}
        </>
      ),
      onChoose: () => answer({ allow: true, scope: 'always' }),
    },
  ];
  return (
    <>
      <div className="waiting-body stack">
        {changes.length === 0 && <strong>{lookOf(call).verb}</strong>}
        {(changes.length === 0 || call.name === 'Bash') && <CallInput call={call} />}
        {changes.length > 0 && <ChangeList changes={changes} />}
        {ruling.layer !== 'mode' && (
          <p className="small muted">
            {wordRuling(ruling, words)}
            {!ruling.rule && ` · ${worded(ruling.reason)}`}
          </p>
        )}
      </div>
      <Options
        takesFocus={takesFocus}
        options={[{ label: t.once, onChoose: () => answer({ allow: true }) }, ...(rules.length > 0 ? lasting : [])]}
        own={{
          label: t.denyReason,
          submit: t.deny,
          onSubmit: (text) => answer({ allow: false, text: text || undefined }),
        }}
      />
    </>
  );
}

import { ArrowUp, Paperclip, Square } from 'lucide-react';
import { lazy, useEffect, useEffectEvent, useRef } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import type { Draft } from '../../worker/api/drafts.ts';
import { ax } from '../../worker/connect.ts';
import { useSettings } from '../data/use-settings.ts';
import { regainAccess } from '../folders/access.ts';
import { useWorkspace } from '../folders/use-workspaces.ts';
import { useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { IconButton } from '../kit/button.tsx';
import { chooseFiles } from '../kit/download.ts';
import { focusIsFree } from '../kit/keys.ts';
import { showProgress } from '../kit/toast.tsx';
import { useDrop } from '../kit/use-drop.ts';
import { wanted } from '../transcript/view-state.ts';
import type { Attachment } from './attach.tsx';
import { shellCommandIn } from './completion.ts';
import { messages } from './messages.ts';
import { PromptBox } from './prompt-box.tsx';
import { SessionControls } from './session-controls.tsx';
import { submit } from './submit.ts';
import { suggestion } from './suggestion.ts';
import { isEmpty, joined, NO_DRAFT, useDraft } from './use-draft.ts';
import './composer.css';

const loadWaitingCard = () => import('../waiting/waiting-card.tsx');
const WaitingCard = lazy(loadWaitingCard);
const Attached = lazy(() => import('./attached.tsx'));

export function Composer({ summary, driving }: { summary: Summary; driving: boolean }) {
  const t = useMessages(messages);
  const { id, status, waiting } = summary;
  const [{ text, images, pastes = [] }, draft] = useDraft(id);
  const settings = useSettings(summary.workspace).value?.settings;
  const workspace = useWorkspace(summary.workspace);
  const box = useRef<HTMLTextAreaElement>(null);
  // A `!command` keeps the session busy, and is no run.
  const busy = status !== 'idle' || driving;
  const empty = isEmpty({ text, images, pastes });
  const shell = shellCommandIn(text) !== undefined;
  // A question never takes the box from under someone who is typing: their next key would answer it.
  const givenUp = waiting !== undefined && !text && empty;

  useEffect(() => {
    if (!givenUp && focusIsFree() && matchMedia('(hover)').matches) box.current?.focus();
  }, [givenUp]);

  // It brings the Markdown parser too. Both are ready by the time that the model has answered.
  useEffect(() => {
    if (status === 'running') void loadWaitingCard();
  }, [status]);

  const suggest = useEffectEvent(() => {
    const typed = draft.get().text.trimEnd();
    const added = suggestion.get();
    if (!added) return;
    suggestion.set('');
    // A command is read only at the start of a message.
    const text = added.startsWith('/') ? added + typed : `${typed} ${added}`.trimStart();
    draft.set({ ...draft.get(), text });
    box.current?.focus();
  });
  useEffect(() => {
    suggest();
    return suggestion.subscribe(() => suggest());
  }, []);

  const add = (more: Draft) => draft.set(joined(draft.get(), more));

  async function send() {
    let sent = draft.get();
    if (isEmpty(sent)) return;
    draft.set(NO_DRAFT);
    wanted.set('latest');
    try {
      await regainAccess(workspace);
      await submit(summary, sent.text, sent, (unsent) => {
        add(unsent);
        sent = { ...sent, pastes: unsent.pastes?.length ? [] : sent.pastes };
      });
    } catch (error) {
      if (!draft.get().text) draft.set(joined(sent, draft.get()));
      throw error;
    }
  }

  const attach = (sources: Attachment[]) =>
    showProgress(
      t.attaching,
      import('./attach.tsx').then(({ attach }) => attach(summary, sources, add)),
    );

  function detach(rest: Draft) {
    draft.set(rest);
    box.current?.focus();
  }

  const stop = () => busy && ax.cancel(id);
  // The items can be read only during the event, and only an entry can tell a directory.
  const dropping = useDrop(({ items }) =>
    attach(
      [...items].flatMap((item) => {
        const entry = item.webkitGetAsEntry();
        return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
      }),
    ),
  );

  return (
    <>
      {waiting && (
        <Boundary key={`${waiting.on} ${waiting.call.id}`}>
          <WaitingCard
            waiting={waiting}
            takesFocus={givenUp}
            onAnswer={(answer) =>
              regainAccess(workspace).then(() => ax.answer(id, { ...answer, call: waiting.call.id }))
            }
            onStop={stop}
          />
        </Boundary>
      )}
      <div className="composer" hidden={givenUp} data-dropping={dropping}>
        {images.length + pastes.length > 0 && (
          <Boundary>
            <Attached draft={{ text, images, pastes }} onDraft={detach} />
          </Boundary>
        )}
        {dropping && <p className="composer-drop small">{t.drop}</p>}
        {shell && (
          <p className="composer-shell small" role="status">
            {t.shell}
          </p>
        )}
        <PromptBox
          ref={box}
          summary={summary}
          text={text}
          onText={(text) => draft.set({ ...draft.get(), text })}
          onSend={send}
          onStop={stop}
          onFiles={attach}
          onLongPaste={shell ? undefined : (pasted) => add({ ...NO_DRAFT, pastes: [pasted] })}
        />
        <div className="composer-bar">
          <IconButton
            icon={Paperclip}
            label={t.attach}
            small
            onClick={async () => attach(await chooseFiles({ multiple: true }))}
          />
          <div className="composer-controls grow">
            {settings && <SessionControls summary={summary} settings={settings} />}
          </div>
          {busy && <IconButton className="composer-stop" icon={Square} label={t.stop} variant="plain" onClick={stop} />}
          {(!busy || !empty) && (
            <IconButton icon={ArrowUp} label={t.send} variant="primary" disabled={empty} onClick={send} />
          )}
        </div>
      </div>
    </>
  );
}

import { ArrowUp, Paperclip, Square, X } from 'lucide-react';
import { lazy, useEffect, useEffectEvent, useRef } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { openDialog } from '../app/dialogs.tsx';
import { useSettings } from '../data/use-settings.ts';
import { regainAccess } from '../folders/access.ts';
import { useWorkspace } from '../folders/use-workspaces.ts';
import { useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { IconButton } from '../kit/button.tsx';
import { chooseFiles } from '../kit/download.ts';
import { focusIsFree } from '../kit/keys.ts';
import { useDrop } from '../kit/use-drop.ts';
import { Thumbnail } from '../transcript/images.tsx';
import { wanted } from '../transcript/view-state.ts';
import { shellCommandIn } from './completion.ts';
import { messages } from './messages.ts';
import { PromptBox } from './prompt-box.tsx';
import { SessionControls } from './session-controls.tsx';
import { submit } from './submit.ts';
import { suggestion } from './suggestion.ts';
import { NO_DRAFT, useDraft } from './use-draft.ts';
import './composer.css';

const loadWaitingCard = () => import('../waiting/waiting-card.tsx');
const WaitingCard = lazy(loadWaitingCard);
const AddFilesDialog = lazy(() => import('./add-files-dialog.tsx'));

const isImage = (file: File) => /^image\/(png|jpeg|gif|webp)$/.test(file.type);

export function Composer({ summary, driving }: { summary: Summary; driving: boolean }) {
  const t = useMessages(messages);
  const { id, status, waiting } = summary;
  const [{ text, images }, draft] = useDraft(id);
  const settings = useSettings(summary.workspace).value?.settings;
  const workspace = useWorkspace(summary.workspace);
  const box = useRef<HTMLTextAreaElement>(null);
  // A `!command` keeps the session busy, and is no run.
  const busy = status !== 'idle' || driving;
  const empty = !text.trim() && images.length === 0;
  const shell = shellCommandIn(text) !== undefined;
  // A question never takes the box from under someone who is typing: their next key would answer it.
  const givenUp = waiting !== undefined && !text && images.length === 0;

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

  async function send() {
    const sent = draft.get();
    if (!sent.text.trim() && sent.images.length === 0) return;
    draft.set(NO_DRAFT);
    wanted.set('latest');
    try {
      await regainAccess(workspace);
      await submit(summary, sent.text, sent.images, () => draft.set({ ...draft.get(), images: sent.images }));
    } catch (error) {
      if (!draft.get().text) draft.set(sent);
      throw error;
    }
  }

  async function attach(files: File[]) {
    const others = files.filter((file) => !isImage(file));
    if (others.length > 0) openDialog((close) => <AddFilesDialog summary={summary} files={others} onClose={close} />);
    for (const file of files.filter(isImage)) {
      const image = await ax.attach(new Uint8Array(await file.arrayBuffer()), file.type);
      draft.set({ ...draft.get(), images: [...draft.get().images.filter(({ hash }) => hash !== image.hash), image] });
    }
  }

  const stop = () => busy && ax.cancel(id);
  const dropping = useDrop(({ files }) => attach([...files]));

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
        {images.length > 0 && (
          <div className="composer-images row wrap">
            {images.map((image) => (
              <div key={image.hash} className="composer-image">
                <Thumbnail image={image} />
                <IconButton
                  icon={X}
                  label={t.removeImage}
                  variant="plain"
                  small
                  onClick={() => draft.set({ text, images: images.filter((other) => other !== image) })}
                />
              </div>
            ))}
          </div>
        )}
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

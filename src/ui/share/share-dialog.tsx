import { Download, Link } from 'lucide-react';
import { useState } from 'react';
import { LIMITS } from '../../agent/limits.ts';
import { fold } from '../../agent/log/fold.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { jsonLinesOf, markdownOf } from '../../share/export.ts';
import { linkTo } from '../../share/link.ts';
import { pack } from '../../share/pack.ts';
import type { SharePreview } from '../../share/prepare.ts';
import { ShareProblem } from '../../share/problem.ts';
import type { SharedSession } from '../../share/shared-session.ts';
import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { translate, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { download } from '../kit/download.ts';
import { Loaded } from '../kit/empty-state.tsx';
import { Switch, TextField } from '../kit/fields.tsx';
import { Notice } from '../kit/notice.tsx';
import { toast } from '../kit/toast.tsx';
import { messages } from './messages.ts';
import { SharedPlayer } from './shared-player.tsx';
import './share.css';

/** Beyond this, mail clients and chat services begin to cut or refuse an address. */
const SAFE_LINK_CHARACTERS = 8000;

const linkOf = async (session: SharedSession, passphrase?: string) =>
  linkTo(new URL('.', document.baseURI).href, await pack(session, passphrase));

/** From the shared title, since the session's own could hold a secret. */
const fileNameOf = ({ events }: SharedSession) =>
  fold(events)
    .title.replace(/[^\p{L}\p{N}]+/gu, ' ')
    .slice(0, 60)
    .trim() || 'session';

async function load(id: string, options: { contents: boolean; images: boolean }) {
  const preview = await ax.previewShare(id, options);
  const length = await linkOf(preview.session).then(
    (link) => link.length,
    (error) => (error instanceof ShareProblem ? undefined : Promise.reject(error)),
  );
  return { ...preview, length };
}

function Contents({ session, secrets, length }: SharePreview & { length: number | undefined }) {
  const t = useMessages(messages);
  const amount = (type: string) => session.events.filter((event) => event.type === type).length;
  const said = session.events.filter(
    (event) => /^(user-said|model-replied)$/.test(event.type) && 'text' in event && event.text,
  ).length;
  return (
    <>
      <Notice title={t.holds(said, amount('call-finished'), Object.keys(session.contents).length)}>
        {t.removed(secrets)} {amount('rewound') > 0 && t.rewound}
      </Notice>
      <section className="share-preview" aria-label={t.preview}>
        <SharedPlayer session={session} />
      </section>
      {length === undefined ? (
        <Notice tone="bad">{t.problems.oversized}</Notice>
      ) : length > SAFE_LINK_CHARACTERS ? (
        <Notice tone="warn">
          {t.length(length)} {length > LIMITS.linkCharacters ? t.tooLong : t.long}
        </Notice>
      ) : (
        <p className="small muted">{t.length(length)}</p>
      )}
    </>
  );
}

function Actions({ session, length, passphrase }: { session: SharedSession; length?: number; passphrase: string }) {
  const t = useMessages(messages);
  const save = (extension: string, content: BlobPart) => download(`${fileNameOf(session)}.${extension}`, content);
  async function copyLink() {
    await navigator.clipboard.writeText(await linkOf(session, passphrase));
    toast(translate(messages).copied);
  }
  const isShort = length !== undefined && length <= SAFE_LINK_CHARACTERS;
  return (
    <>
      <Button variant="quiet" icon={Download} onClick={() => save('md', markdownOf(session.events, t.headings))}>
        Markdown
      </Button>
      <Button variant="quiet" icon={Download} onClick={() => save('jsonl', jsonLinesOf(session.events))}>
        JSONL
      </Button>
      <span className="grow" />
      <Button
        variant={isShort ? 'plain' : 'primary'}
        icon={Download}
        disabled={length === undefined}
        onClick={async () => save('axsession', await pack(session, passphrase))}
      >
        {t.saveFile}
      </Button>
      <Button
        variant={isShort ? 'primary' : 'plain'}
        icon={Link}
        disabled={length === undefined || length > LIMITS.linkCharacters}
        onClick={copyLink}
      >
        {t.copyLink}
      </Button>
    </>
  );
}

/** Whatever leaves this dialog is made from the very session that it previews. */
export default function ShareDialog({ summary: { id }, onClose }: { summary: Summary; onClose(): void }) {
  const t = useMessages(messages);
  const [contents, setContents] = useState(true);
  const [images, setImages] = useState(false);
  const [passphrase, setPassphrase] = useState('');
  const preview = useQuery(() => load(id, { contents, images }), [id, contents, images]);
  const pictures = preview.value?.images ?? 0;
  return (
    <Dialog
      wide
      title={t.title}
      onClose={onClose}
      actions={preview.value && <Actions {...preview.value} passphrase={passphrase} />}
    >
      <p className="muted">{t.intro}</p>
      <div className="share-options">
        <div className="stack">
          <Switch label={t.contents} hint={t.contentsHint} checked={contents} onChange={setContents} />
          {(pictures > 0 || images) && (
            <Switch label={t.images(pictures)} hint={t.imagesHint} checked={images} onChange={setImages} />
          )}
        </div>
        <TextField
          label={t.passphrase}
          hint={t.passphraseHint}
          type="password"
          autoComplete="new-password"
          value={passphrase}
          onChange={setPassphrase}
        />
      </div>
      <Loaded query={preview}>{(value) => <Contents {...value} />}</Loaded>
    </Dialog>
  );
}

import { FileInput, KeyRound, Unlink } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../agent/limits.ts';
import { bytesOfLink } from '../../share/link.ts';
import { unpack } from '../../share/pack.ts';
import { ShareProblem } from '../../share/problem.ts';
import { useStore } from '../data/store.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { chooseFiles } from '../kit/download.ts';
import { EmptyState, Loaded } from '../kit/empty-state.tsx';
import { TextField } from '../kit/fields.tsx';
import { Badge } from '../kit/notice.tsx';
import { chosenFile, FILE_PREFIX, showSessionFile } from './chosen-file.ts';
import { messages } from './messages.ts';
import { SharedPlayer } from './shared-player.tsx';
import './share.css';

async function open(source: string | File, passphrase: string) {
  try {
    if (typeof source === 'string') return await unpack(bytesOfLink(source), passphrase);
    // Enough for any file within the limit; the header of a larger one says that it is.
    return await unpack(new Uint8Array(await source.slice(0, LIMITS.sharedBytes + 1024).arrayBuffer()), passphrase);
  } catch (error) {
    if (error instanceof ShareProblem) return error.kind;
    throw error;
  }
}

function PassphraseForm({ wrong, onSubmit }: { wrong: boolean; onSubmit(passphrase: string): void }) {
  const t = useMessages(messages);
  const [typed, setTyped] = useState('');
  const error = wrong && !typed ? t.problems['wrong-passphrase'] : undefined;
  return (
    <form className="share-unlock stack" onSubmit={() => onSubmit(typed)}>
      <TextField label={t.passphrase} type="password" autoFocus value={typed} onChange={setTyped} error={error} />
      <Button type="submit" variant="primary" disabled={!typed}>
        {t.open}
      </Button>
    </form>
  );
}

function Opening({ source, chooseFile }: { source: string | File; chooseFile: ReactNode }) {
  const t = useMessages(messages);
  const [attempt, setAttempt] = useState({ passphrase: '', number: 0 });
  const opened = useQuery(() => open(source, attempt.passphrase), [attempt.number]);
  const tryPassphrase = (passphrase: string) => setAttempt({ passphrase, number: attempt.number + 1 });
  return (
    <Loaded query={opened}>
      {(session) => {
        if (session === 'locked' || session === 'wrong-passphrase') {
          const form = <PassphraseForm wrong={session !== 'locked'} onSubmit={tryPassphrase} />;
          return <EmptyState page icon={KeyRound} title={t.problems.locked} action={form} />;
        }
        if (typeof session === 'string')
          return (
            <EmptyState page icon={Unlink} title={t.cannotOpen} action={chooseFile}>
              {t.problems[session]}
            </EmptyState>
          );
        const heading = (
          <>
            {!session.whole && <Badge tone="warn">{t.withoutContents}</Badge>}
            <Badge>{t.shared}</Badge>
            <a href="#/">{t.toApp}</a>
          </>
        );
        return <SharedPlayer session={session} heading={heading} />;
      }}
    </Loaded>
  );
}

/** Opens the session in the address, or one from a file. It makes no call to the worker. */
export default function SharedPage({ rest }: { rest: string }) {
  const t = useMessages(messages);
  const chosen = useStore(chosenFile);
  async function choose() {
    const [file] = await chooseFiles({ accept: '.axsession' });
    if (file) showSessionFile(file);
  }
  const chooseFile = (
    <div className="row">
      <Button variant="primary" onClick={choose}>
        {t.chooseFile}
      </Button>
      <a href="#/">{t.toApp}</a>
    </div>
  );
  const source = rest.startsWith(FILE_PREFIX) ? chosen?.key === rest && chosen.file : rest;
  if (source) return <Opening key={rest} source={source} chooseFile={chooseFile} />;
  return (
    <EmptyState page icon={FileInput} title={t.openTitle} action={chooseFile}>
      {t.openHint}
    </EmptyState>
  );
}

import { X } from 'lucide-react';
import { useState } from 'react';
import type { AutomaticBackup } from '../../backup/automatic.ts';
import { ax } from '../../worker/connect.ts';
import { navigate, useLocation } from '../app/location.ts';
import { useStore } from '../data/store.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Button, IconButton } from '../kit/button.tsx';
import { Notice } from '../kit/notice.tsx';
import { WorkButton } from '../kit/work-button.tsx';
import { news } from '../session/activity.ts';
import { messages } from './messages.ts';

const DISMISSED_KEY = 'storage-warning-dismissed';
const QUIET_MS = 30 * 24 * 60 * 60_000;

/** Once a visit, and only when there is something to lose: some browsers put the question to the user. */
let persistence: Promise<boolean> | undefined;

async function isAtRisk(): Promise<boolean> {
  if (!persistence && !(await ax.sessions()).some(({ ended }) => ended)) return false;
  persistence ??= navigator.storage.persist();
  return !(await persistence);
}

function BackupStopped({ backup: { folder, keys, error } }: { backup: AutomaticBackup }) {
  const t = useMessages(messages);
  async function retry() {
    await folder.requestPermission({ mode: 'readwrite' });
    await ax.setAutomaticBackup(folder, { keys });
  }
  const action = (
    <WorkButton small work={retry}>
      {t.retry}
    </WorkButton>
  );
  return (
    <Notice tone="warn" title={t.automaticFailed(folder.name)} action={action}>
      {error}
    </Notice>
  );
}

/** Says when the sessions could be lost: the browser may clear them and no automatic backup holds them. */
export default function StorageNotice() {
  const t = useMessages(messages);
  const { name } = useLocation();
  const { value: backup } = useQuery(async () => (await ax.automaticBackup()) ?? null, [], ['storage']);
  const ended = Object.values(useStore(news)).some((heard) => heard?.summary?.ended);
  const { value: atRisk } = useQuery(isAtRisk, [ended], ['sessions']);
  const [dismissedAt, setDismissedAt] = useState(() => Number(localStorage.getItem(DISMISSED_KEY)));

  if (backup?.error) return <BackupStopped backup={backup} />;
  if (backup !== null || !atRisk || name !== 'session' || Date.now() - dismissedAt < QUIET_MS) return null;

  function dismiss() {
    setDismissedAt(Date.now());
    localStorage.setItem(DISMISSED_KEY, String(Date.now()));
  }
  const actions = (
    <>
      <Button small onClick={() => navigate('storage')}>
        {t.backUpLink}
      </Button>
      <IconButton small icon={X} label={t.dismiss} onClick={dismiss} />
    </>
  );
  return (
    <Notice tone="warn" action={actions}>
      {t.atRisk}
    </Notice>
  );
}

import { Play } from 'lucide-react';
import { useState } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { currentSettings } from '../app/appearance.ts';
import { navigate } from '../app/location.ts';
import { useStore } from '../data/store.ts';
import { useQuery } from '../data/use-query.ts';
import { hasAccess, pickFolder, reachesDisk, regainAccess } from '../folders/access.ts';
import { useWorkspace } from '../folders/use-workspaces.ts';
import { useMessages } from '../i18n/language.ts';
import { useWorkerWords } from '../i18n/worker-words.ts';
import { Button } from '../kit/button.tsx';
import { Notice } from '../kit/notice.tsx';
import { messages } from './messages.ts';

/** What stands between a session and its next step, each with the one button that mends it. */
export function SessionNotices({ summary, driving, fault }: { summary: Summary; driving: boolean; fault?: string }) {
  const t = useMessages(messages);
  const worded = useWorkerWords();
  const workspace = useWorkspace(summary.workspace);
  const [grants, setGrants] = useState(0);
  const access = useQuery(async () => !workspace || hasAccess(workspace), [workspace?.id, grants, driving]);
  const noModel = useStore(currentSettings)?.models.length === 0;
  const interrupted = summary.status === 'running' && !driving;

  const grant = async () => {
    await regainAccess(workspace);
    setGrants(grants + 1);
  };
  const resume = async () => {
    await grant();
    await ax.resume(summary.id);
  };
  const reconnect = async () => {
    const handle = await pickFolder();
    if (handle) await ax.reconnectFolder(summary.workspace, handle);
  };
  const button = (label: string, onClick: () => unknown) => (
    <Button variant="primary" small onClick={onClick}>
      {label}
    </Button>
  );

  return (
    <>
      {fault && (
        <Notice tone="bad" title={t.fault}>
          {worded(fault)}
        </Notice>
      )}
      {workspace === null && (
        <Notice tone="warn" action={reachesDisk && button(t.reconnect, reconnect)}>
          {t.folderGone(summary.folder)}
        </Notice>
      )}
      {noModel && (
        <Notice tone="warn" action={button(t.connect, () => navigate(''))}>
          {t.noModel}
        </Notice>
      )}
      {interrupted ? (
        <div className="session-resume">
          <Notice
            tone="accent"
            action={
              <Button variant="primary" small icon={Play} onClick={resume}>
                {t.resume}
              </Button>
            }
          >
            {t.interrupted}
          </Notice>
        </div>
      ) : (
        access.value === false && (
          <Notice tone="warn" action={button(t.grant, grant)}>
            {t.needsAccess(summary.folder)}
          </Notice>
        )
      )}
    </>
  );
}

import { Download, FileArchive, Folder, FolderOpen, FolderPlus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { WorkspaceInfo } from '../../worker/api/workspaces.ts';
import { ax } from '../../worker/connect.ts';
import { formatMoment } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { chooseFiles } from '../kit/download.ts';
import { Menu } from '../kit/menu.tsx';
import { Badge } from '../kit/notice.tsx';
import { useBusy } from '../kit/use-busy.ts';
import { useDrop } from '../kit/use-drop.ts';
import { startSession } from '../session/start.ts';
import { openWithAccess, pickFolder, reachesDisk, regainAccess } from './access.ts';
import { messages } from './messages.ts';
import { copyIn, exportFolder } from './transfer.ts';
import { useWorkspaces } from './use-workspaces.ts';
import './folders.css';

async function pick(): Promise<string | undefined> {
  const handle = await pickFolder();
  return handle ? openWithAccess(handle) : undefined;
}

function Remembered({ workspace, onOpen }: { workspace: WorkspaceInfo; onOpen(): void }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const [removing, setRemoving] = useState(false);
  const { id, name, kind, openedAt } = workspace;
  const exporting = { label: t.exportZip, icon: Download, onSelect: () => exportFolder(workspace) };
  const removal = { label: t.remove[kind], icon: Trash2, danger: true, onSelect: () => setRemoving(true) };
  return (
    <li className="row tight">
      <button type="button" className="line-button remembered" onClick={onOpen}>
        <Folder className="muted" />
        <span className="truncate">{name}</span>
        {kind === 'browser' && <Badge>{t.inBrowser}</Badge>}
        <span className="remembered-time small muted">{formatMoment(openedAt, language)}</span>
      </button>
      <Menu label={t.folderMenu(name)} items={kind === 'browser' ? [exporting, removal] : [removal]} />
      {removing && (
        <ConfirmDialog
          title={name}
          confirm={t.remove[kind]}
          danger
          onConfirm={() => ax.forgetWorkspace(id)}
          onClose={() => setRemoving(false)}
        >
          {t.removeAdvice[kind]}
        </ConfirmDialog>
      )}
    </li>
  );
}

export function FolderChooser() {
  const t = useMessages(messages);
  const workspaces = useWorkspaces().value ?? [];
  const [busy, during] = useBusy();

  const open = (obtain: () => Promise<string | undefined>) =>
    during(async () => {
      const workspace = await obtain();
      if (workspace) await startSession(workspace);
    });
  const dropping = useDrop(({ items, files }) => {
    // A drop's items can be read only during its event.
    const [item, dropped] = [items[0], [...files]];
    const isDirectory = item?.webkitGetAsEntry()?.isDirectory;
    const handle = item?.getAsFileSystemHandle?.();
    return open(async () => {
      if (!isDirectory) return copyIn(dropped);
      if (!handle) throw new Error(t.cannotDrop);
      return openWithAccess((await handle) as FileSystemDirectoryHandle);
    });
  });
  const choose = reachesDisk ? pick : async () => copyIn(await chooseFiles({ webkitdirectory: true }));

  return (
    <fieldset className="stack" disabled={busy} aria-label={t.choose}>
      <div className="drop-zone stack" data-dropping={dropping}>
        <Button variant="primary" icon={FolderOpen} busy={busy} onClick={() => open(choose)}>
          {reachesDisk ? t.open : t.importFolder}
        </Button>
        <p className="muted">{reachesDisk ? t.orDrop : t.noDisk}</p>
      </div>
      <div className="row wrap">
        <Button
          className="grow"
          icon={FileArchive}
          onClick={() => open(async () => copyIn(await chooseFiles({ multiple: true })))}
        >
          {t.importFiles}
        </Button>
        <Button className="grow" icon={FolderPlus} onClick={() => open(() => ax.createBrowserFolder(t.emptyName))}>
          {t.empty}
        </Button>
      </div>
      {workspaces.length > 0 && (
        <section className="remembered-folders stack tight">
          <h2 className="section-title">{t.recent}</h2>
          <ul className="plain-list">
            {workspaces.map((workspace) => (
              <Remembered
                key={workspace.id}
                workspace={workspace}
                onOpen={() => open(() => regainAccess(workspace).then(() => workspace.id))}
              />
            ))}
          </ul>
        </section>
      )}
    </fieldset>
  );
}

import { ChevronRight, Download, File, Pencil, Upload } from 'lucide-react';
import { useState } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { childOf } from '../../agent/paths.ts';
import { ax } from '../../worker/connect.ts';
import { useStore } from '../data/store.ts';
import { useQuery } from '../data/use-query.ts';
import { exportFolder, importInto } from '../folders/transfer.ts';
import { useWorkspace } from '../folders/use-workspaces.ts';
import { useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { chooseFiles } from '../kit/download.ts';
import { Loaded } from '../kit/empty-state.tsx';
import { SearchField } from '../kit/fields.tsx';
import { moveFocus } from '../kit/keys.ts';
import { Badge } from '../kit/notice.tsx';
import { ShortList } from '../kit/short-list.tsx';
import { showProgress, toast } from '../kit/toast.tsx';
import { unsavedEdits } from './edits.ts';
import { FileViewer } from './file-viewer.tsx';
import { messages } from './messages.ts';
import { viewedFile } from './viewed-file.ts';
import './files.css';

interface Place {
  workspace: string;
  onView(path: string): void;
}

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

function FileLine({ path, label, onView }: { path: string; label: string; onView(path: string): void }) {
  return (
    <button type="button" className="line-button" title={path} onClick={() => onView(path)}>
      <File className="muted" />
      <span className="truncate">{label}</span>
    </button>
  );
}

function Subdirectory({ path, name, ...place }: Place & { path: string; name: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="line-button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight className="chevron" />
        <span className="truncate">{name}</span>
      </button>
      {open && (
        <div className="files-inner">
          <Directory path={path} {...place} />
        </div>
      )}
    </>
  );
}

function Directory({ path, ...place }: Place & { path: string }) {
  const t = useMessages(messages);
  const listing = useQuery(
    async () =>
      (await ax.listDirectory(place.workspace, path)).sort((a, b) => byName(a.kind, b.kind) || byName(a.name, b.name)),
    [place.workspace, path],
    ['files', 'workspaces'],
  );
  return (
    <Loaded query={listing}>
      {(entries) =>
        entries.length === 0 ? (
          <p className="files-note">{t.emptyFolder}</p>
        ) : (
          <ShortList entries={entries} first={300}>
            {({ name, kind }) =>
              kind === 'file' ? (
                <FileLine path={childOf(path, name)} label={name} onView={place.onView} />
              ) : (
                <Subdirectory key={name} path={childOf(path, name)} name={name} {...place} />
              )
            }
          </ShortList>
        )
      }
    </Loaded>
  );
}

function Matches({ workspace, query, onView }: Place & { query: string }) {
  const t = useMessages(messages);
  return (
    <Loaded query={useQuery(() => ax.findFiles(workspace, query, 100), [workspace, query], ['files'])}>
      {(paths) =>
        paths.length === 0 ? (
          <p className="files-note">{t.noMatch}</p>
        ) : (
          paths.map((path) => <FileLine key={path} path={path} label={path} onView={onView} />)
        )
      }
    </Loaded>
  );
}

function Unsaved({ workspace, onView }: Place) {
  const t = useMessages(messages);
  const paths = [...(useQuery(() => unsavedEdits(workspace), [workspace]).value?.keys() ?? [])];
  if (paths.length === 0) return null;
  return (
    <div className="files-unsaved">
      {paths.map((path) => (
        <button key={path} type="button" className="line-button" onClick={() => onView(path)}>
          <Pencil className="muted" />
          <span className="grow truncate">{path}</span>
          <Badge tone="warn">{t.unsaved}</Badge>
        </button>
      ))}
    </div>
  );
}

export default function FilesPanel({ summary: { workspace } }: { summary: Summary }) {
  const t = useMessages(messages);
  const folder = useWorkspace(workspace);
  const [query, setQuery] = useState('');
  const chosen = useStore(viewedFile);
  const viewed = chosen?.workspace === workspace ? chosen : undefined;
  const place = {
    workspace,
    onView: (path: string) => viewedFile.set({ workspace, path, opener: document.activeElement }),
  };
  const back = () => {
    viewedFile.set(undefined);
    requestAnimationFrame(() => viewed?.opener instanceof HTMLElement && viewed.opener.focus());
  };
  const addFiles = async () => {
    const files = await chooseFiles({ multiple: true });
    if (files.length > 0) toast(t.imported((await showProgress(t.importing, importInto(workspace, files))).length));
  };
  return (
    <>
      {viewed && <FileViewer key={viewed.path} workspace={workspace} path={viewed.path} onBack={back} />}
      {/* It stays mounted, to keep its open directories. */}
      <div hidden={viewed !== undefined}>
        <div className="files-bar row tight">
          <SearchField label={t.find} value={query} onChange={setQuery} />
          <IconButton icon={Upload} label={t.importFiles} onClick={addFiles} />
          {folder && (
            <IconButton
              icon={Download}
              label={t.exportZip}
              onClick={() => showProgress(t.exporting, exportFolder(folder))}
            />
          )}
        </div>
        <fieldset
          className="files-tree"
          aria-label={t.files}
          onKeyDown={(event) => moveFocus(event, 'button', 'column')}
        >
          {!viewed && <Unsaved {...place} />}
          {query.trim() ? <Matches query={query.trim()} {...place} /> : <Directory path="" {...place} />}
        </fieldset>
      </div>
    </>
  );
}

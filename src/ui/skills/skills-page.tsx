import { FileArchive, FolderInput, Plus, SearchX } from 'lucide-react';
import { useState } from 'react';
import { searchSkills } from '../../agent/skills/listing.ts';
import { ax } from '../../worker/connect.ts';
import { openDialog } from '../app/dialogs.tsx';
import { navigate } from '../app/location.ts';
import { useQuery } from '../data/use-query.ts';
import { useSettings } from '../data/use-settings.ts';
import { regainAccess } from '../folders/access.ts';
import { useWorkspaces } from '../folders/use-workspaces.ts';
import { translate, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { chooseFiles } from '../kit/download.ts';
import { EmptyState, Loaded } from '../kit/empty-state.tsx';
import { SearchField, Select } from '../kit/fields.tsx';
import { Notice } from '../kit/notice.tsx';
import { Page } from '../kit/page.tsx';
import { toast } from '../kit/toast.tsx';
import { messages } from './messages.ts';
import { SkillEditor } from './skill-editor.tsx';
import { SkillRow } from './skill-row.tsx';
import './skills.css';

const SOURCES = ['user', 'folder', 'built-in'] as const;

async function importSkills(files: File[], replace = false): Promise<void> {
  if (files.length === 0) return;
  const t = translate(messages);
  const chosen = files.map((file) => ({ file, path: file.webkitRelativePath || file.name }));
  const { added, taken } = await ax.importSkills(chosen, { replace });
  if (added.length) toast(t.imported(added.length));
  else if (!taken.length) toast(t.noneImported, 'bad');
  if (taken.length)
    openDialog((close) => (
      <ConfirmDialog
        title={t.replaceTitle}
        confirm={t.replace}
        danger
        onConfirm={() => importSkills(files, true)}
        onClose={close}
      >
        {taken.join(', ')}
      </ConfirmDialog>
    ));
}

/** `rest` is the workspace whose skills are shown too. */
export default function SkillsPage({ rest }: { rest: string }) {
  const t = useMessages(messages);
  const [words, setWords] = useState('');
  const { value: workspaces = [] } = useWorkspaces();
  const workspace = rest || undefined;
  const query = useQuery(() => ax.skills(workspace), [workspace], ['skills', 'settings', 'workspaces']);
  const locked = useSettings().value?.locked.includes('disabledSkills') ?? false;

  async function show(id: string) {
    await regainAccess(workspaces.find((each) => each.id === id));
    navigate(id ? `skills/${id}` : 'skills');
  }

  const actions = (
    <>
      <Button icon={FolderInput} onClick={async () => importSkills(await chooseFiles({ webkitdirectory: true }))}>
        {t.importFolder}
      </Button>
      <Button
        icon={FileArchive}
        onClick={async () => importSkills(await chooseFiles({ accept: '.zip,.skill', multiple: true }))}
      >
        {t.importZip}
      </Button>
      <Button variant="primary" icon={Plus} onClick={() => openDialog((close) => <SkillEditor onClose={close} />)}>
        {t.create}
      </Button>
    </>
  );
  const folders = [{ value: '', label: t.noFolder }, ...workspaces.map(({ id, name }) => ({ value: id, label: name }))];
  return (
    <Page title={t.title} actions={actions}>
      <p className="muted">{t.intro}</p>
      <div className="row">
        <SearchField label={t.search} value={words} onChange={setWords} />
        {workspaces.length > 0 && <Select label={t.folder} hideLabel options={folders} value={rest} onChange={show} />}
      </div>
      {locked && <Notice>{t.locked}</Notice>}
      <Loaded query={query}>
        {(all) => {
          const found = words.trim() ? searchSkills(all, words) : all;
          if (found.length === 0)
            return (
              <EmptyState icon={SearchX} title={t.noMatch}>
                {t.noMatchAdvice}
              </EmptyState>
            );
          return SOURCES.map((source) => {
            const skills = found.filter((skill) => skill.source === source);
            return (
              skills.length > 0 && (
                <section key={source} className="stack tight" aria-label={t.sources[source]}>
                  <h2 className="section-title">
                    {t.sources[source]} · {skills.length}
                  </h2>
                  <ul className="plain-list skills">
                    {skills.map((skill) => (
                      <SkillRow key={skill.id} skill={skill} workspace={workspace} locked={locked} />
                    ))}
                  </ul>
                </section>
              )
            );
          });
        }}
      </Loaded>
    </Page>
  );
}

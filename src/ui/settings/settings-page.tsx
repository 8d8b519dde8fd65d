import { Download, Upload } from 'lucide-react';
import { useState } from 'react';
import { exportSettings } from '../../agent/settings/transfer.ts';
import { ax } from '../../worker/connect.ts';
import { navigate } from '../app/location.ts';
import { useQuery } from '../data/use-query.ts';
import { useSettings } from '../data/use-settings.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { Button } from '../kit/button.tsx';
import { download } from '../kit/download.ts';
import { Loaded, Loading } from '../kit/empty-state.tsx';
import { Select } from '../kit/fields.tsx';
import { Page } from '../kit/page.tsx';
import { Tabs } from '../kit/tabs.tsx';
import { toast } from '../kit/toast.tsx';
import { Shown } from './context.ts';
import { ImportDialog } from './import-dialog.tsx';
import { messages } from './messages.ts';
import { Problems } from './problems.tsx';
import { sections } from './sections.ts';
import { Trust } from './trust.tsx';
import './settings.css';

/** `rest` is a section's id, and then the workspace whose folder's settings are shown too. */
export default function SettingsPage({ rest }: { rest: string }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const [id, workspace] = rest.split('/').filter(Boolean);
  const section = sections.find((section) => section.id === id) ?? sections[0];
  const query = useSettings(workspace);
  const { value: workspaces = [] } = useQuery(() => ax.workspaces(), [], ['workspaces']);
  const [importing, setImporting] = useState(false);
  if (!section) return null;

  const show = (id: string, workspace?: string) => navigate(['settings', id, workspace].filter(Boolean).join('/'));
  const folders = [{ value: '', label: t.noFolder }, ...workspaces.map(({ id, name }) => ({ value: id, label: name }))];
  const tabs = sections.map(({ id, label }) => ({ id, label: label[language] }));

  async function exportOwn() {
    download('ax-settings.json', exportSettings((await ax.getSettings()).layers.user));
    toast(t.exported);
  }

  const actions = (
    <>
      {workspaces.length > 0 && (
        <Select
          label={t.folder}
          title={t.folder}
          hideLabel
          options={folders}
          value={workspace ?? ''}
          onChange={(chosen) => show(section.id, chosen)}
        />
      )}
      <Button icon={Upload} onClick={() => setImporting(true)}>
        {t.import}
      </Button>
      <Button icon={Download} onClick={exportOwn}>
        {t.export}
      </Button>
    </>
  );
  return (
    <Page title={t.title} actions={actions}>
      <Loaded query={query}>
        {(resolved) => (
          <Shown value={{ ...resolved, workspace }}>
            <Problems problems={resolved.problems} />
            {workspace && resolved.trust && <Trust workspace={workspace} trust={resolved.trust} />}
            <div>
              <Tabs label={t.title} tabs={tabs} selected={section.id} onSelect={(id) => show(id, workspace)}>
                <Boundary key={section.id} fallback={<Loading />}>
                  <section.view />
                </Boundary>
              </Tabs>
            </div>
            {importing && <ImportDialog onClose={() => setImporting(false)} />}
          </Shown>
        )}
      </Loaded>
    </Page>
  );
}

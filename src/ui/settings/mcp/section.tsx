import { Plus, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { LAYERS } from '../../../agent/settings/layers.ts';
import type { McpServer } from '../../../agent/settings/schema.ts';
import { type Catalog, qualifiedName } from '../../../tools/mcp/catalog.ts';
import type { McpStatus } from '../../../tools/mcp/status.ts';
import { ax } from '../../../worker/connect.ts';
import { useQuery } from '../../data/use-query.ts';
import { useMessages } from '../../i18n/language.ts';
import { Button, IconButton } from '../../kit/button.tsx';
import { Dialog } from '../../kit/dialog.tsx';
import { Loaded } from '../../kit/empty-state.tsx';
import { Badge } from '../../kit/notice.tsx';
import { useBusy } from '../../kit/use-busy.ts';
import { changeSetting, useShown } from '../context.ts';
import { Entry } from '../entry.tsx';
import { Facts } from '../facts.tsx';
import { Setting } from '../setting.tsx';
import { Advice } from './advice.tsx';
import { messages } from './messages.ts';
import { ServerForm } from './server-form.tsx';

const TONES = { idle: 'plain', connecting: 'plain', connected: 'good', failed: 'bad' } as const;

const replace = (name: string, added: Record<string, McpServer> = {}) =>
  changeSetting('mcpServers', (servers = {}) => {
    const { [name]: _removed, ...others } = servers;
    return name in added ? { ...servers, ...added } : { ...others, ...added };
  });

function Offers({ server, catalog: { tools, resources, prompts } }: { server: string; catalog: Catalog }) {
  const t = useMessages(messages);
  const line = (name: string, description = ''): [string, string] => [name, description.split('\n', 1)[0] ?? ''];
  const pairs = [
    ...tools.map(({ name, description }) => line(qualifiedName(server, name, tools), description)),
    ...resources.map(({ uri, name }) => line(`@${server}:${uri}`, name)),
    ...prompts.map(({ name, description }) => line(`/${qualifiedName(server, name, prompts)}`, description)),
  ];
  return (
    <details>
      <summary className="muted">{t.offers(tools.length, resources.length, prompts.length)}</summary>
      <Facts pairs={pairs} code="name" />
    </details>
  );
}

function ServerCard({ status, onEdit }: { status: McpStatus; onEdit(): void }) {
  const t = useMessages(messages);
  const { workspace, settings, layers } = useShown();
  const { name, state, problem, protocol, signedIn, catalog } = status;
  const [busy, during] = useBusy();
  const layer = LAYERS.find((layer) => layers[layer].mcpServers?.[name]);
  const url = settings.mcpServers[name]?.url;
  if (!layer || !url) return null;

  const reconnect = (signOut = false) => during(() => ax.reconnectMcp(name, { workspace, signOut }));

  const actions = (
    <>
      {signedIn && (
        <Button small onClick={() => reconnect(true)}>
          {t.signOut}
        </Button>
      )}
      <IconButton icon={RefreshCw} label={t.reconnect} small busy={busy} onClick={() => reconnect()} />
    </>
  );
  return (
    <Entry
      name={name}
      // A query may hold a key.
      detail={[url.split('?', 1)[0], protocol].filter(Boolean).join(' · ')}
      layer={layer}
      badges={<Badge tone={TONES[state]}>{t.states[state]}</Badge>}
      actions={actions}
      onEdit={onEdit}
      onRemove={() => replace(name)}
    >
      {problem && <Advice problem={problem} onMended={() => reconnect()} />}
      {catalog && <Offers server={name} catalog={catalog} />}
    </Entry>
  );
}

export default function Mcp() {
  const t = useMessages(messages);
  const { workspace } = useShown();
  const query = useQuery(() => ax.mcpServers(workspace), [workspace], ['mcp', 'settings']);
  const [editing, setEditing] = useState<string>();
  const close = () => setEditing(undefined);
  const add = (
    <Button icon={Plus} onClick={() => setEditing('')}>
      {t.add}
    </Button>
  );
  return (
    <Setting path="mcpServers" control={add}>
      {query.value?.length === 0 && <p className="muted">{t.none}</p>}
      <Loaded query={query}>
        {(statuses) =>
          statuses.map((status) => (
            <ServerCard key={status.name} status={status} onEdit={() => setEditing(status.name)} />
          ))
        }
      </Loaded>
      {editing !== undefined && (
        <Dialog title={editing ? t.edit : t.add} onClose={close}>
          <ServerForm
            name={editing}
            onSave={(name, server) => replace(editing, { [name]: server }).then(close)}
            onCancel={close}
          />
        </Dialog>
      )}
    </Setting>
  );
}

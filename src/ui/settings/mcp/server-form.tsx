import { z } from 'zod';
import { withoutGaps } from '../../../agent/settings/salvage.ts';
import { McpServer, McpServerName } from '../../../agent/settings/schema.ts';
import { useMessages } from '../../i18n/language.ts';
import { Select, TextField } from '../../kit/fields.tsx';
import { useShown } from '../context.ts';
import { Form, FormActions, HeadersField, headersText, parseHeaders, useDraft } from '../form.tsx';
import { messages } from './messages.ts';

const TRANSPORTS = [
  { value: 'http', label: 'Streamable HTTP' },
  { value: 'sse', label: 'SSE' },
] as const;

interface ServerFormProps {
  /** The name of the server to edit; empty for a new one. */
  name: string;
  onSave(name: string, server: McpServer): unknown;
  onCancel(): void;
}

export function ServerForm({ name: oldName, onSave, onCancel }: ServerFormProps) {
  const t = useMessages(messages);
  const { mcpServers } = useShown().settings;
  const { url = '', type = 'http', headers, oauth } = mcpServers[oldName] ?? {};
  const Named = z.object({
    name: McpServerName.refine((name) => name === oldName || !Object.hasOwn(mcpServers, name), t.taken),
    server: McpServer,
  });
  const { field, check } = useDraft(
    {
      name: oldName,
      url,
      type,
      headers: headersText(headers),
      clientId: oauth?.clientId ?? '',
      clientSecret: oauth?.clientSecret ?? '',
    },
    ({ name, url, type, headers, clientId, clientSecret }) => {
      const oauth =
        clientId || clientSecret ? { clientId: clientId.trim(), clientSecret: clientSecret || undefined } : undefined;
      return Named.safeParse({
        name: name.trim(),
        server: withoutGaps({ type, url: url.trim(), headers: parseHeaders(headers), oauth }),
      });
    },
  );
  const save = () => {
    const valid = check();
    return valid && onSave(valid.name, valid.server);
  };
  return (
    <Form onSubmit={save}>
      <div className="row setting-line">
        <TextField className="grow" label={t.name} placeholder="wiki" {...field('name')} />
        <Select className="grow" label={t.type} options={TRANSPORTS} {...field('type')} />
      </div>
      <TextField label={t.url} placeholder="https://wiki.example/mcp" mono {...field('url')} />
      <HeadersField {...field('headers')} />
      <TextField label={t.clientId} hint={t.clientHint(new URL('.', document.baseURI).href)} {...field('clientId')} />
      <TextField label={t.clientSecret} type="password" {...field('clientSecret')} />
      <FormActions onCancel={onCancel} />
    </Form>
  );
}

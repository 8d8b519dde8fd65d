import { useState } from 'react';
import { messageOf } from '../../agent/failure.ts';
import { parseSettingsText } from '../../agent/settings/parse.ts';
import { secretsOf } from '../../agent/settings/secrets.ts';
import { ax } from '../../worker/connect.ts';
import { useMessages } from '../i18n/language.ts';
import { TextArea } from '../kit/fields.tsx';
import { toast } from '../kit/toast.tsx';
import { useShown } from './context.ts';
import { Form, FormActions } from './form.tsx';
import { messages } from './messages.ts';

const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
const markOf = (index: number) => `(hidden-key-${index + 1})`;

const hiding = (secrets: string[], value: object) =>
  secrets.reduce(
    (text, secret, index) => text.replaceAll(inJson(secret), markOf(index)),
    JSON.stringify(value, null, 2),
  );

const restoring = (secrets: string[], text: string) =>
  secrets.reduce((whole, secret, index) => whole.replaceAll(markOf(index), () => inJson(secret)), text);

export default function Json() {
  const t = useMessages(messages);
  const { layers, settings, allowedOrigins, localServers } = useShown();
  // An edit keeps the keys that its marks stand for, whatever another tab saves meanwhile.
  const [edit, setEdit] = useState<{ text: string; secrets: string[]; error?: string }>();
  const secrets = edit?.secrets ?? secretsOf(layers.user);
  const text = edit?.text ?? hiding(secrets, layers.user);

  async function save() {
    try {
      await ax.replaceSettings(parseSettingsText(restoring(secrets, text)));
      setEdit(undefined);
      toast(t.saved);
    } catch (error) {
      setEdit({ text, secrets, error: messageOf(error) });
    }
  }

  const views = { [t.inForce]: settings, [t.policyJson]: { allowedOrigins, localServers, ...layers.policy } };
  return (
    <div className="setting stack">
      <Form onSubmit={save}>
        <TextArea
          label={t.ownJson}
          hint={t.jsonHint}
          error={edit?.error}
          mono
          rows={20}
          value={text}
          onChange={(text) => setEdit({ text, secrets })}
        />
        <FormActions onCancel={() => setEdit(undefined)} />
      </Form>
      {Object.entries(views).map(([title, value]) => (
        <details key={title}>
          <summary>{title}</summary>
          <pre className="output">{hiding(secretsOf(value), value)}</pre>
        </details>
      ))}
    </div>
  );
}

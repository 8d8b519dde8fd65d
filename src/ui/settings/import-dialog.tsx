import { useMemo, useState } from 'react';
import { messageOf } from '../../agent/failure.ts';
import { originOf } from '../../agent/settings/origins.ts';
import { SETTINGS, type SettingPath, valueAt } from '../../agent/settings/paths.ts';
import { addressesOf, downloadsOf } from '../../agent/settings/reach.ts';
import { importSettings } from '../../agent/settings/transfer.ts';
import { ax } from '../../worker/connect.ts';
import { decodeText } from '../../workspace/text.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { chooseFiles } from '../kit/download.ts';
import { TextArea } from '../kit/fields.tsx';
import { Notice } from '../kit/notice.tsx';
import { toast } from '../kit/toast.tsx';
import { useShown } from './context.ts';
import { messages } from './messages.ts';
import { Problems } from './problems.tsx';
import { SwitchedOn } from './switched-on.tsx';

/** Shows what a file would switch on, and what in it has no effect, before any of it is saved. */
export function ImportDialog({ onClose }: { onClose(): void }) {
  const t = useMessages(messages);
  const { layers, settings } = useShown();
  const [text, setText] = useState('');
  const { read, error } = useMemo(() => {
    try {
      return { read: text.trim() ? importSettings(layers.user, text) : undefined };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }, [layers.user, text]);
  const added = read?.added ?? {};
  const addresses = [...addressesOf(added).map(({ address }) => address), ...downloadsOf(added)];
  const origins = [...new Set(addresses.map((address) => originOf(address)))];
  const values = (Object.keys(SETTINGS) as SettingPath[]).flatMap((path) => {
    const value = valueAt(added, path);
    return value === undefined ? [] : typeof value === 'object' ? path : `${path}: ${value}`;
  });

  async function choose() {
    const [file] = await chooseFiles({ accept: '.json,.jsonc' });
    if (file) setText(decodeText(new Uint8Array(await file.arrayBuffer()), settings.legacyEncoding) ?? file.name);
  }

  async function save() {
    if (read) await ax.replaceSettings(read.settings);
    toast(t.imported);
    onClose();
  }

  const actions = (
    <>
      <Button onClick={choose}>{t.chooseFile}</Button>
      <Button variant="primary" disabled={!values.length} onClick={save}>
        {t.import}
      </Button>
    </>
  );
  return (
    <Dialog title={t.import} wide actions={actions} onClose={onClose}>
      <TextArea label={t.importText} hint={t.importHint} error={error} mono rows={10} value={text} onChange={setText} />
      {values.length > 0 && (
        <Notice title={t.importSets}>
          <code>{values.join(', ')}</code>
          <SwitchedOn settings={added} />
        </Notice>
      )}
      {origins.length > 0 && (
        <Notice tone="accent" title={t.importReaches}>
          <code>{origins.join(', ')}</code>
        </Notice>
      )}
      <Problems problems={read?.findings.map((finding) => ({ ...finding, fatal: false })) ?? []} open />
    </Dialog>
  );
}

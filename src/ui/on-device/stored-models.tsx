import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { EngineStatus } from '../../models/on-device/engine.ts';
import type { Shelved } from '../../models/on-device/shelf.ts';
import { ax } from '../../worker/connect.ts';
import { formatBytes } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { Badge } from '../kit/notice.tsx';
import { messages } from './messages.ts';
import { useDevice } from './use-device.ts';
import './on-device.css';

function Running({ gpu, threads, read, written }: EngineStatus) {
  const t = useMessages(messages);
  const language = useLanguage();
  const rate = ({ tokens, ms }: typeof read) =>
    ((1000 * tokens) / ms).toLocaleString(language, { maximumSignificantDigits: 2 });
  return (
    <div className="small muted">
      {t.running(gpu, threads)}
      {read.ms > 0 && written.ms > 0 && ` · ${t.speed(rate(read), rate(written))}`}
    </div>
  );
}

/** The model files in this browser, each with a way to delete it. Nothing where there are none. */
export function StoredModels() {
  const t = useMessages(messages);
  const language = useLanguage();
  const { stored = [], engine } = useDevice().value ?? {};
  const [removing, setRemoving] = useState<Shelved>();
  if (stored.length === 0) return null;
  return (
    <section className="card stack">
      <h2>{t.stored}</h2>
      {stored.map((file) => (
        <div key={file.sha256} className="row">
          <div className="grow">
            <div className="row wrap">
              <strong className="device-name">{file.name}</strong>
              <span className="muted">{formatBytes(file.bytes, language)}</span>
              {!file.whole && <Badge tone="warn">{t.partial}</Badge>}
            </div>
            {engine?.sha256 === file.sha256 && <Running {...engine} />}
          </div>
          <IconButton icon={Trash2} label={t.remove(file.name)} small onClick={() => setRemoving(file)} />
        </div>
      ))}
      {removing && (
        <ConfirmDialog
          title={t.remove(removing.name)}
          confirm={t.removeConfirm}
          danger
          onConfirm={() => ax.deleteDeviceModel(removing.sha256)}
          onClose={() => setRemoving(undefined)}
        >
          <p>{t.removeWarning(formatBytes(removing.bytes, language))}</p>
        </ConfirmDialog>
      )}
    </section>
  );
}

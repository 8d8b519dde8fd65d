import { CloudDownload } from 'lucide-react';
import pLimit from 'p-limit';
import { useState } from 'react';
import type { BuiltFile } from '../../service-worker/protocol.ts';
import { useStore } from '../data/store.ts';
import { useQuery } from '../data/use-query.ts';
import { formatBytes } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Loaded } from '../kit/empty-state.tsx';
import { Notice } from '../kit/notice.tsx';
import { messages } from './messages.ts';
import { canWorkOffline, keepFile, missingFiles } from './service-worker.ts';

const PARALLEL_DOWNLOADS = 4;

const sizeOf = (files: BuiltFile[]) => files.reduce((sum, { bytes }) => sum + bytes, 0);

function MissingParts() {
  const t = useMessages(messages);
  const language = useLanguage();
  const [attempts, setAttempts] = useState(0);
  const [done, setDone] = useState<number>();
  const missing = useQuery(missingFiles, [attempts]);

  async function keepAll(files: BuiltFile[]) {
    setDone(0);
    await pLimit(PARALLEL_DOWNLOADS).map(files, async ({ url, bytes }) => {
      await keepFile(url);
      setDone((sum = 0) => sum + bytes);
    });
    setDone(undefined);
    setAttempts(attempts + 1);
  }

  return (
    <Loaded query={missing}>
      {(files) =>
        files.length === 0 ? (
          <Notice tone="good">{t.wholly}</Notice>
        ) : (
          <>
            <p className="muted">{t.partly(formatBytes(sizeOf(files), language))}</p>
            {attempts > 0 && done === undefined && <Notice tone="bad">{t.failed}</Notice>}
            <div className="row wrap">
              <Button icon={CloudDownload} busy={done !== undefined} onClick={() => keepAll(files)}>
                {t.keepAll}
              </Button>
              {done !== undefined && <progress aria-label={t.keepAll} value={done} max={sizeOf(files)} />}
            </div>
          </>
        )
      }
    </Loaded>
  );
}

export function OfflineSection() {
  const t = useMessages(messages);
  return (
    <section className="card stack">
      <h2>{t.offline}</h2>
      {useStore(canWorkOffline) ? <MissingParts /> : <p className="muted">{t.unavailable}</p>}
    </section>
  );
}

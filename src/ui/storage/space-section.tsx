import { Eraser } from 'lucide-react';
import { useState } from 'react';
import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { formatBytes } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Loaded } from '../kit/empty-state.tsx';
import { Notice } from '../kit/notice.tsx';
import { toast } from '../kit/toast.tsx';
import { WorkButton } from '../kit/work-button.tsx';
import { messages } from './messages.ts';
import './storage.css';

/** Only Chromium gives the details. */
type Estimate = StorageEstimate & { usageDetails?: Record<string, number> };

async function readSpace() {
  const { usage = 0, quota = 0, usageDetails = {} }: Estimate = await navigator.storage.estimate();
  return { usage, quota, usageDetails, persistent: await navigator.storage.persisted() };
}

export function SpaceSection() {
  const t = useMessages(messages);
  const language = useLanguage();
  const [changes, setChanges] = useState(0);
  const space = useQuery(readSpace, [changes], ['sessions', 'storage']);
  const size = (bytes: number) => formatBytes(bytes, language);

  async function askAgain() {
    if (await navigator.storage.persist()) setChanges(changes + 1);
    else toast(t.stillRefused, 'warn');
  }

  async function free() {
    const freed = await ax.freeContent();
    if (!freed) return toast(t.busy, 'warn');
    toast(freed.files ? t.freed(size(freed.bytes)) : t.nothingToFree);
    if (freed.files) setChanges(changes + 1);
  }

  const again = (
    <Button small onClick={askAgain}>
      {t.askAgain}
    </Button>
  );
  return (
    <section className="card stack">
      <h2>{t.space}</h2>
      <Loaded query={space}>
        {({ usage, quota, usageDetails, persistent }) => (
          <>
            <label className="stack tight">
              {t.used(size(usage), size(quota))}
              <progress className="storage-bar" value={usage} max={quota} />
            </label>
            <div className="row wrap small muted storage-parts">
              {Object.entries(t.parts).map(
                ([part, name]) =>
                  part in usageDetails && (
                    <span key={part}>
                      {name} <strong>{size(usageDetails[part] ?? 0)}</strong>
                    </span>
                  ),
              )}
            </div>
            {persistent ? (
              <Notice tone="good">{t.persistent}</Notice>
            ) : (
              <Notice tone="warn" title={t.atRisk} action={again}>
                {t.atRiskAdvice}
              </Notice>
            )}
          </>
        )}
      </Loaded>
      <div className="row wrap">
        <WorkButton icon={Eraser} work={free}>
          {t.free}
        </WorkButton>
        <span className="small muted">{t.freeHint}</span>
      </div>
    </section>
  );
}

import type { RunRecord } from '../../insights/runs.ts';
import { formatMoment } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Dialog } from '../kit/dialog.tsx';
import { ShortList } from '../kit/short-list.tsx';
import { VerdictBadge } from '../receipt/verdict-badge.tsx';
import { showEvent } from '../transcript/view-state.ts';
import { messages } from './messages.ts';

const FIRST_RUNS = 100;

export interface Behind {
  title: string;
  runs: RunRecord[];
}

/** The runs behind a figure. Each opens its session at its receipt. */
export function RunsDialog({ title, runs, onClose }: Behind & { onClose(): void }) {
  const t = useMessages(messages);
  const language = useLanguage();
  return (
    <Dialog title={title} onClose={onClose} wide>
      {runs.length === 0 && <p className="muted">{t.noRuns}</p>}
      <ShortList entries={runs} first={FIRST_RUNS}>
        {(run) => (
          <a className="line-button" href={`#/session/${run.session}`} onClick={() => showEvent(run.seq)}>
            <VerdictBadge verdict={run.verdict} />
            <span className="grow truncate">{run.prompt}</span>
            <span className="small muted truncate">
              {run.folder} · {run.model} · {formatMoment(run.at, language)}
            </span>
          </a>
        )}
      </ShortList>
    </Dialog>
  );
}

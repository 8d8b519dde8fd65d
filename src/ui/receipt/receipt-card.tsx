import { ArrowRight, Circle, FileDiff, FlaskConical, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Receipt } from '../../agent/log/records.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { navigate } from '../app/location.ts';
import { ChangeBadge } from '../diff/change-badge.tsx';
import { OpenFileButton } from '../files/open-file.tsx';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { useWorkerWords } from '../i18n/worker-words.ts';
import { Button } from '../kit/button.tsx';
import { CopyButton } from '../kit/copy-button.tsx';
import { ShortList } from '../kit/short-list.tsx';
import { showEvent } from '../transcript/view-state.ts';
import { messages as shortMessages } from './messages.ts';
import { messages } from './receipt-messages.ts';
import { type Ending, meaningOf, needsReason, receiptMarkdown, subjectsOf } from './receipt-text.ts';
import { TallyBadge } from './report-badge.tsx';
import { VERDICT_LOOKS } from './verdict-badge.tsx';
import './receipt.css';

const NAMED_SUBJECTS = 5;

function Line(props: { icon: LucideIcon; seq?: number; title?: string; children: ReactNode }) {
  const { icon: Icon, seq, title, children } = props;
  const content = (
    <>
      <Icon className="muted" />
      {children}
    </>
  );
  return seq === undefined ? (
    <div className="receipt-line row" title={title}>
      {content}
    </div>
  ) : (
    <button type="button" className="receipt-line line-button" title={title} onClick={() => showEvent(seq)}>
      {content}
    </button>
  );
}

function FindingLine({ finding }: { finding: Receipt['findings'][number] }) {
  const t = useMessages(messages);
  const { findings } = useMessages(shortMessages);
  const worded = useWorkerWords();
  // The open steps have lines of their own.
  const subjects = finding.kind === 'open-steps' ? [] : subjectsOf(finding, worded);
  return (
    <Line icon={TriangleAlert} seq={finding.seq} title={worded(finding.message)}>
      <span className="grow">
        {findings[finding.kind]}
        <span className="receipt-subjects small muted">
          {subjects.slice(0, NAMED_SUBJECTS).join(', ')}{' '}
          {subjects.length > NAMED_SUBJECTS && t.more(subjects.length - NAMED_SUBJECTS)}
        </span>
      </span>
    </Line>
  );
}

function Lines({
  receipt: { findings, checks, files, openSteps },
  workspace,
}: {
  receipt: Receipt;
  workspace?: string;
}) {
  const { tally } = useMessages(shortMessages);
  return (
    <div className="receipt-lines">
      <ShortList entries={findings} first={8}>
        {(finding) => <FindingLine finding={finding} />}
      </ShortList>
      <ShortList entries={openSteps} first={5}>
        {(step) => (
          <Line icon={Circle} seq={findings.find(({ kind }) => kind === 'open-steps')?.seq}>
            {step}
          </Line>
        )}
      </ShortList>
      <ShortList entries={checks} first={5}>
        {({ name, before, after, seq }) => (
          <Line icon={FlaskConical} seq={seq}>
            <span className="grow mono truncate">{name}</span>
            {before && (
              <>
                <span className="small muted">{tally(before)}</span>
                <ArrowRight className="muted" />
              </>
            )}
            <TallyBadge tally={after} />
          </Line>
        )}
      </ShortList>
      <ShortList entries={files} first={5}>
        {(file) => (
          <div className="row tight">
            <Line icon={FileDiff} seq={file.seq} title={file.path}>
              <span className="grow mono truncate">{file.path}</span>
              <ChangeBadge change={file} />
            </Line>
            {workspace && <OpenFileButton workspace={workspace} change={file} />}
          </div>
        )}
      </ShortList>
    </div>
  );
}

/** `summary` is given for the last run of this browser's own session, which can be acted on. */
export default function ReceiptCard({ event, summary }: { event: Ending; summary?: Summary }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { verdicts } = useMessages(shortMessages);
  const worded = useWorkerWords();
  const { verdict, receipt } = event;
  const { tone, icon: Icon } = VERDICT_LOOKS[verdict];
  const hasLines = Object.values(receipt).some((lines) => lines.length > 0);
  const isLast = summary?.status === 'idle' && summary.ended?.verdict === verdict;
  const weakened = receipt.findings.some((finding) => finding.kind === 'weakened-tests');
  return (
    <article className="receipt" data-tone={tone} data-bare={!hasLines && tone === 'plain'} aria-label={t.receipt}>
      <div className="receipt-head">
        <strong className="row toned">
          <Icon />
          {verdicts[verdict]}
        </strong>
        <span className="receipt-meaning">{meaningOf(event, language)}</span>
        {hasLines && <CopyButton text={() => receiptMarkdown(event, language, worded)} label={t.copy} />}
      </div>
      {needsReason(event) && <p className="receipt-foot receipt-reason">{worded(event.reason)}</p>}
      {hasLines && <Lines receipt={receipt} workspace={summary?.workspace} />}
      {isLast && (weakened || verdict === 'error') && (
        <div className="receipt-foot row">
          {weakened && (
            <Button small onClick={() => ax.acceptTestChanges(summary.id)}>
              {t.acceptTests}
            </Button>
          )}
          {verdict === 'error' && (
            <>
              <Button small onClick={() => ax.send(summary.id, t.goOn)}>
                {t.retry}
              </Button>
              <Button small onClick={() => navigate('settings/models')}>
                {t.settings}
              </Button>
            </>
          )}
        </div>
      )}
    </article>
  );
}

import { ListChecks } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import type { Event } from '../../agent/log/events.ts';
import { eventsInEffect, fold } from '../../agent/log/fold.ts';
import { stopsOf } from '../../share/moments.ts';
import { useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { EmptyState } from '../kit/empty-state.tsx';
import { Tabs } from '../kit/tabs.tsx';
import { Markdown } from '../markdown/markdown.tsx';
import { Steps } from '../plan/steps.tsx';
import { Transcript } from '../transcript/transcript.tsx';
import { AuditView } from './audit-view.tsx';
import { Controls } from './controls.tsx';
import { FilesView } from './files-view.tsx';
import { messages } from './messages.ts';
import { RequestView } from './request-view.tsx';
import './replay.css';

const TABS = ['files', 'plan', 'request', 'audit'] as const;
type Tab = (typeof TABS)[number];

const PAGE_EVENTS = 250;

/** Draws the end of the log, and more as the user scrolls up, so that a step costs the same in a session of any length. */
function PastTranscript({ log }: { log: Event[] }) {
  const [earlier, setEarlier] = useState({ log, pages: 0 });
  const pages = earlier.log === log ? earlier.pages : 0;
  const all = useMemo(() => eventsInEffect(log), [log]);
  // In whole pages, so that its start stays put from one step to the next.
  const start = Math.max(0, Math.floor(all.length / PAGE_EVENTS) - 1 - pages) * PAGE_EVENTS;
  const events = useMemo(() => all.slice(start), [all, start]);
  const onEarlier = (seq = Number.POSITIVE_INFINITY) =>
    setEarlier({ log, pages: pages + 1 + Math.max(0, Math.floor(((events[0]?.seq ?? 0) - seq) / PAGE_EVENTS)) });
  return <Transcript events={events} onEarlier={start > 0 ? onEarlier : undefined} />;
}

function PlanView({ log }: { log: Event[] }) {
  const t = useMessages(messages);
  const { steps, approvedPlan } = useMemo(() => fold(log), [log]);
  if (steps.length === 0 && !approvedPlan)
    return (
      <EmptyState icon={ListChecks} title={t.noPlan}>
        {t.goOn}
      </EmptyState>
    );
  return (
    <div className="stack">
      <Steps steps={steps} />
      {approvedPlan && <Markdown text={approvedPlan} />}
    </div>
  );
}

interface PlayerProps {
  /** A whole log. */
  log: Event[];
  /** The `seq` at which it opens; the end by default. */
  from?: number;
  /** Drawn after the title. Without it there is no title bar. */
  heading?: ReactNode;
  autoplay?: boolean;
  /** Within another screen: it shows the transcript alone, and leaves the focus where it is. */
  inset?: boolean;
}

/** Every view is a function of the log up to the chosen step. Nothing runs, and no model is asked. */
export function Player({ log, from, heading, autoplay, inset }: PlayerProps) {
  const t = useMessages(messages);
  const stops = useMemo(() => stopsOf(log), [log]);
  const title = useMemo(() => fold(log).title, [log]);
  const last = stops.length - 1;
  const [step, setStep] = useState(() => {
    const first = from === undefined ? -1 : stops.findIndex((seq) => seq >= from);
    return first < 0 ? last : first;
  });
  const [tab, setTab] = useState<Tab>('files');

  // Deferred, so that the slider keeps up with the hand in a long session.
  const wanted = stops[step] ?? log.length;
  const seq = useDeferredValue(wanted);
  const past = useMemo(() => log.slice(0, seq), [log, seq]);

  return (
    <div className="replay">
      {heading && (
        <header className="replay-head row">
          <h1 className="grow truncate">{title || t.replay}</h1>
          {heading}
        </header>
      )}
      <div className="replay-body" data-inset={inset} aria-busy={seq !== wanted}>
        <div>
          <Boundary>
            <PastTranscript log={past} />
          </Boundary>
        </div>
        <div className="replay-details">
          <Tabs<Tab>
            label={t.details}
            tabs={TABS.map((id) => ({ id, label: t.tabs[id] }))}
            selected={tab}
            onSelect={setTab}
          >
            <Boundary key={tab}>
              {tab === 'files' && <FilesView log={log} seq={seq} />}
              {tab === 'plan' && <PlanView log={past} />}
              {tab === 'request' && <RequestView log={past} />}
              {tab === 'audit' && <AuditView log={past} />}
            </Boundary>
          </Tabs>
        </div>
      </div>
      <Controls step={step} last={last} onStep={setStep} autoplay={autoplay} inset={inset} />
    </div>
  );
}

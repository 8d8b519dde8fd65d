import { Map as MapIcon } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { DiffView } from '../diff/diff-view.tsx';
import { useMessages } from '../i18n/language.ts';
import { EmptyState, Loading } from '../kit/empty-state.tsx';
import { Select } from '../kit/fields.tsx';
import { Notice } from '../kit/notice.tsx';
import { ShortList } from '../kit/short-list.tsx';
import { Markdown } from '../markdown/markdown.tsx';
import { useLog } from '../session/use-log.ts';
import { lookOf } from '../transcript/tool-look.ts';
import { showEvent } from '../transcript/view-state.ts';
import { callsByStep, type PlanVersion, planVersions, type StepCall } from './history.ts';
import { messages } from './messages.ts';
import { Steps } from './steps.tsx';

function CallLine({ call, seq, paths }: StepCall) {
  const { icon: Icon, verb, target } = lookOf(call);
  const further = paths.filter((path) => path !== target);
  return (
    <button type="button" className="step-call line-button small muted" onClick={() => showEvent(seq)}>
      <Icon className="toned" data-tone={paths.length > 0 ? 'accent' : 'plain'} />
      <span className="truncate">
        {verb} {target}
        {further.length > 0 && ` → ${further.join(', ')}`}
      </span>
    </button>
  );
}

function Versions({ versions }: { versions: PlanVersion[] }) {
  const t = useMessages(messages);
  const [chosen, setChosen] = useState(`${versions.length - 1}`);
  const [compared, setCompared] = useState('');
  const options = versions.map(({ state }, index) => ({
    value: `${index}`,
    label: `${t.versionName(index + 1)} · ${t.states[state]}`,
  }));
  const shown = versions[Number(chosen)];
  const other = compared === '' || compared === chosen ? undefined : versions[Number(compared)];
  if (!shown) return null;
  return (
    <section className="stack">
      <h2 className="section-title">{versions.length > 1 ? t.plan : `${t.plan} · ${t.states[shown.state]}`}</h2>
      {versions.length > 1 && (
        <div className="row">
          <Select className="grow" label={t.version} value={chosen} options={options} onChange={setChosen} />
          <Select
            className="grow"
            label={t.compare}
            value={compared}
            options={[{ value: '', label: t.noComparison }, ...options.filter(({ value }) => value !== chosen)]}
            onChange={setCompared}
          />
        </div>
      )}
      {other ? <DiffView before={`${other.text}\n`} after={`${shown.text}\n`} /> : <Markdown text={shown.text} />}
      {shown.comment && <p className="user-message prose">{shown.comment}</p>}
    </section>
  );
}

export default function PlanPanel({ summary: { id, steps } }: { summary: Summary }) {
  const t = useMessages(messages);
  const log = useLog(id);
  const events = useDeferredValue(log.events);
  const history = useMemo(() => events && { versions: planVersions(events), calls: callsByStep(events) }, [events]);
  if (log.error) return <Notice tone="bad">{log.error}</Notice>;
  if (!history) return <Loading />;
  const { versions, calls } = history;
  if (steps.length === 0 && versions.length === 0)
    return (
      <EmptyState icon={MapIcon} title={t.empty}>
        {t.emptyAdvice}
      </EmptyState>
    );
  return (
    <div className="panel-body stack">
      {steps.length > 0 && (
        <section className="stack tight">
          <h2 className="section-title">
            {t.steps} · {t.done(steps.filter((step) => step.status === 'completed').length, steps.length)}
          </h2>
          <Steps
            steps={steps}
            detail={({ content }) => (
              <ShortList entries={calls.get(content) ?? []} first={6}>
                {CallLine}
              </ShortList>
            )}
          />
        </section>
      )}
      {versions.length > 0 && <Versions key={versions.length} versions={versions} />}
    </div>
  );
}

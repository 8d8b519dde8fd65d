import { type ReactNode, useState } from 'react';
import { tokensOf } from '../../insights/export.ts';
import {
  GROUPINGS,
  type Grouping,
  grouped,
  METRIC_NAMES,
  percent,
  rateOf,
  repairsByKind,
  runsBehind,
  total,
} from '../../insights/metrics.ts';
import type { RunRecord } from '../../insights/runs.ts';
import { formatDuration } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Tabs } from '../kit/tabs.tsx';
import { Bars } from './bars.tsx';
import { messages } from './messages.ts';
import { type Behind, RunsDialog } from './runs-dialog.tsx';

interface CardProps {
  title: string;
  figure: string;
  note?: string;
  onOpen(): void;
  children: ReactNode;
}

function Card({ title, figure, note, onOpen, children }: CardProps) {
  return (
    <section className="card insights-card stack">
      <div>
        <h2>{title}</h2>
        <button type="button" className="insights-figure" aria-label={`${title}: ${figure}`} onClick={onOpen}>
          {figure}
        </button>
        {note && <p className="small muted">{note}</p>}
      </div>
      {children}
    </section>
  );
}

export function Figures({ runs }: { runs: RunRecord[] }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const [by, setBy] = useState<Grouping>('time');
  const [behind, setBehind] = useState<Behind>();
  const groups = grouped(runs, by);
  const repairs = repairsByKind(runs);
  const opening = (title: string, chosen: () => RunRecord[]) => () => setBehind({ title, runs: chosen() });
  const amounts = [
    { title: t.columns.tokens, amount: tokensOf, format: (tokens: number) => tokens.toLocaleString(language) },
    { title: t.time, amount: (run: RunRecord) => run.workMs, format: (ms: number) => formatDuration(ms, language) },
  ];

  return (
    <>
      <Tabs
        label={t.breakdown}
        tabs={GROUPINGS.map((id) => ({ id, label: t.groupings[id] }))}
        selected={by}
        onSelect={(id) => setBy(id)}
      >
        <div className="insights-grid">
          {METRIC_NAMES.map((metric) => {
            const { name, definition } = t.metrics[metric];
            const rate = rateOf(metric, runs);
            const bars = groups.map(([label, group]) => {
              const part = rateOf(metric, group);
              return {
                label,
                value: part.value,
                text: percent(part),
                onOpen: opening(`${name} · ${label}`, () => runsBehind(metric, group)),
              };
            });
            return (
              <Card
                key={metric}
                title={name}
                figure={percent(rate)}
                note={`${rate.count} / ${rate.of} · ${definition}`}
                onOpen={opening(name, () => runsBehind(metric, runs))}
              >
                <Bars bars={bars} full={1} upright={by === 'time'} />
              </Card>
            );
          })}
          {amounts.map(({ title, amount, format }) => {
            const largestFirst = (some: RunRecord[]) => () => some.toSorted((a, b) => amount(b) - amount(a));
            const bars = groups.map(([label, group]) => {
              const value = total(group, amount);
              return { label, value, text: format(value), onOpen: opening(`${title} · ${label}`, largestFirst(group)) };
            });
            return (
              <Card
                key={title}
                title={title}
                figure={format(total(runs, amount))}
                onOpen={opening(title, largestFirst(runs))}
              >
                <Bars bars={bars} upright={by === 'time'} />
              </Card>
            );
          })}
        </div>
      </Tabs>
      <section className="card insights-card stack">
        <h2>{t.headings.repairs}</h2>
        {repairs.length === 0 && <p className="muted">{t.noRepairs}</p>}
        <Bars
          bars={repairs.map(([label, value]) => ({
            label,
            value,
            text: `${value}`,
            onOpen: opening(label, () => runs.filter((run) => run.repairs[label]).reverse()),
          }))}
        />
      </section>
      {behind && <RunsDialog {...behind} onClose={() => setBehind(undefined)} />}
    </>
  );
}

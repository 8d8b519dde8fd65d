import { ChartColumn, Download } from 'lucide-react';
import { useState } from 'react';
import { csvOf, reportOf } from '../../insights/export.ts';
import { dayOf } from '../../insights/metrics.ts';
import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { download } from '../kit/download.ts';
import { EmptyState, Loaded } from '../kit/empty-state.tsx';
import { Select } from '../kit/fields.tsx';
import { Page } from '../kit/page.tsx';
import { messages as receiptMessages } from '../receipt/messages.ts';
import { Figures } from './figures.tsx';
import './insights.css';
import { messages } from './messages.ts';

const DAY_MS = 86_400_000;
const PERIODS = ['7', '30', 'all'] as const;

export default function InsightsPage() {
  const t = useMessages(messages);
  const { verdicts } = useMessages(receiptMessages);
  const [period, setPeriod] = useState<(typeof PERIODS)[number]>('all');
  const query = useQuery(() => ax.runs(), [], ['sessions']);
  const since = period === 'all' ? 0 : Date.now() - Number(period) * DAY_MS;
  const runs = query.value?.filter(({ at }) => at >= since) ?? [];
  const name = `ax-insights-${dayOf(Date.now())}`;

  const actions = query.value?.length ? (
    <>
      <Select
        label={t.period}
        hideLabel
        value={period}
        onChange={(value) => setPeriod(value)}
        options={PERIODS.map((value) => ({ value, label: t.periods[value] }))}
      />
      <Button icon={Download} onClick={() => download(`${name}.md`, reportOf(runs, { ...t, verdicts }))}>
        {t.exportReport}
      </Button>
      <Button icon={Download} onClick={() => download(`${name}.csv`, csvOf(runs))}>
        {t.exportCsv}
      </Button>
    </>
  ) : undefined;

  return (
    <Page title={t.title} actions={actions}>
      <Loaded query={query}>
        {(all) =>
          runs.length ? (
            <Figures runs={runs} />
          ) : (
            <EmptyState icon={ChartColumn} title={t.empty}>
              {all.length ? t.emptyPeriod : t.emptyAdvice}
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}

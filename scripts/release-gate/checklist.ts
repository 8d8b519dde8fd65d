import { METRIC_NAMES, percent, rateOf } from '../../src/insights/metrics.ts';
import { table } from '../../src/insights/table.ts';
import { messages } from '../../src/ui/insights/messages.ts';
import { type Results, type Selection, verdictOf } from './results.ts';
import { having, replaysOf, sumOf, type TestCase, tally } from './test-cases.ts';

const BY_HAND = [
  '`npm run audit` finds nothing in what is shipped.',
  '`CHANGELOG.md` and the version in `package.json` describe this release.',
  '`docs/performance.md` and the screenshots were made from this release.',
];

const LINES_OF_A_PROBLEM = 12;
const runsOf = (cases: TestCase[]) => cases.flatMap(({ meta }) => meta.runs ?? []);

function stageLine(stage: string, results: Results): string {
  const result = results.get(stage);
  if (!result) return `- [ ] ${stage}: not run`;
  const { problems, cases, seconds } = result;
  const details = `${cases ? `${tally(cases)}; ` : ''}${Math.round(seconds)} s`;
  return problems.length ? `- [ ] ${stage}: **failed** (${details})` : `- [x] ${stage} (${details})`;
}

const asCode = (text: string) => text.split('\n', LINES_OF_A_PROBLEM).join('\n').replace(/^/gm, '    ');

const parityTable = (cases: TestCase[]) =>
  table(
    ['Scenario', 'Result', 'Verdicts of its runs'],
    cases.map((each) => [
      each.name,
      each.status,
      runsOf([each])
        .map(({ verdict }) => verdict)
        .join(', '),
    ]),
  );

const replayTable = (cases: TestCase[]) =>
  table(
    ['Scenario', 'Cuts', 'Mismatches'],
    [
      ...replaysOf(cases).map(({ name, cuts, mismatches }) => [name, cuts, mismatches]),
      ['All', sumOf('cuts', cases), sumOf('mismatches', cases)],
    ],
  );

function metricsTable(cases: TestCase[]): string {
  const runs = runsOf(cases);
  const rows = METRIC_NAMES.map((metric) => {
    const { name, definition } = messages.en.metrics[metric];
    const rate = rateOf(metric, runs);
    return [name, percent(rate), `${rate.count} / ${rate.of}`, definition];
  });
  return `Over the ${runs.length} runs of ParityBenchmark. Its model is scripted, so these measure the app and no model. One scenario loops on purpose, and one makes a false claim.

${table(['Metric', 'Rate', 'Count', 'Definition'], rows)}`;
}

/** The pre-release checklist, in Markdown. */
export function checklistOf(results: Results, selection: Selection, revision: string): string {
  const ifRun = (stage: string, print: (cases: TestCase[]) => string) => {
    const cases = results.get(stage)?.cases;
    return cases ? print(cases) : 'Not run.';
  };
  const problems = [...results.values()].flatMap(({ problems }) => problems);
  const skipped = having('skipped', results.get('tests')?.cases ?? []);
  const sections = {
    Stages: selection.all.map((stage) => stageLine(stage, results)).join('\n'),
    'What failed': problems.map(asCode).join('\n\n'),
    ParityBenchmark: ifRun('ParityBenchmark', parityTable),
    ReplayStability: ifRun('ReplayStability', replayTable),
    'The four metrics': ifRun('ParityBenchmark', metricsTable),
    'Files with tests that this machine skipped': [...new Set(skipped.map(({ file }) => `- ${file}`))].join('\n'),
    'By hand': BY_HAND.map((step) => `- [ ] ${step}`).join('\n'),
  };
  return [
    '# Pre-release checklist',
    `**${verdictOf(results, selection).sentence}**`,
    revision,
    ...Object.entries(sections).flatMap(([heading, body]) => (body ? `## ${heading}\n\n${body}` : [])),
  ]
    .join('\n\n')
    .concat('\n');
}

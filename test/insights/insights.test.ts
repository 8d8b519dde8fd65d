import { describe, expect, it } from 'vitest';
import { csvOf, reportOf } from '../../src/insights/export.ts';
import { grouped, METRIC_NAMES, percent, rateOf, repairsByKind, runsBehind } from '../../src/insights/metrics.ts';
import { runsOf } from '../../src/insights/runs.ts';
import { messages } from '../../src/ui/insights/messages.ts';
import { messages as receiptMessages } from '../../src/ui/receipt/messages.ts';
import { call, edit, Rig, read, say, write } from '../agent/harness.ts';
import { brokenArea } from '../agent/projects.ts';

const done = { ...say('Done.'), usage: { input: 100, output: 10 } };

/** A loop, a verified fix with a repair, unchecked code, and a run that is killed and resumed. */
async function fourRuns() {
  const rig = new Rig({ files: brokenArea });
  const play = (prompt, ...replies) => {
    const first = rig.requests.length;
    rig.script = (_, index) => replies[Math.min(index - first, replies.length - 1)];
    return rig.send(prompt);
  };
  await play('=HYPERLINK("x") | ![a](b)', read('none'));
  await play('Fix it.', call('read_file', { path: 'area.js' }), edit('area.js', 'w + h', 'w * h'), done);
  await play('클래스 추가', write('A.cs', 'class A {}'), done);
  rig.store.beforeCommit = ({ events }) => {
    if (events.some(({ type }) => type === 'run-ended')) throw new Error('The tab died.');
  };
  await play('Explain.', done).catch(() => {});
  rig.store.beforeCommit = undefined;
  rig.restart();
  await rig.resume();
  return runsOf({ id: 'session', folder: 'shapes' }, rig.store.events);
}

const runs = await fourRuns();

describe('the figures', () => {
  it('are the four rates, each over its own runs', () => {
    expect(METRIC_NAMES.map((metric) => rateOf(metric, runs))).toMatchObject([
      { count: 1, of: 4 },
      { count: 1, of: 1 },
      { count: 1, of: 2 },
      { count: 2, of: 2 },
    ]);
    expect(runsBehind('withoutEvidence', runs).map(({ verdict }) => verdict)).toEqual(['unverified', 'verified']);
  });

  it('show no rate where nothing was counted', () => {
    expect(percent(rateOf('resumes', runs.slice(0, 1)))).toBe('–');
  });

  it('count repairs by kind, and the server’s tokens', () => {
    expect(repairsByKind(runs)).toContainEqual(['tool-name', 1]);
    expect(runs[1]).toMatchObject({ requests: 3, inputTokens: 100, outputTokens: 10 });
  });

  it('go by month once the days are many', () => {
    const daily = (days) =>
      Array.from({ length: days }, (_, day) => ({ ...runs[0], at: new Date(2027, 0, 1 + day).getTime() }));
    expect(grouped(daily(3), 'time').map(([name]) => name)).toEqual(['2027-01-01', '2027-01-02', '2027-01-03']);
    expect(grouped(daily(59), 'time').map(([name, group]) => [name, group.length])).toEqual([
      ['2027-01', 31],
      ['2027-02', 28],
    ]);
  });
});

describe('an export', () => {
  it('as CSV keeps a prompt as text', () => {
    const lines = csvOf(runs).trimEnd().split('\r\n');
    expect(lines).toHaveLength(5);
    expect(lines[1]).toContain(`"'=HYPERLINK(""x"") | ![a](b)"`);
  });

  it('as a report has each rate, and keeps a prompt as text', () => {
    const report = reportOf(runs, { ...messages.en, verdicts: receiptMessages.en.verdicts });
    expect(report).toContain('| Repeated-failure loops | 25% | 1 / 4 |');
    expect(report).toContain(String.raw`\| !\[a\](b)`);
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evidenceOf } from '../../src/tools/mcp/evidence.ts';
import { parseReports } from '../../src/tools/mcp/reports.ts';

const JUNIT = `<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="SumTest" tests="3" failures="1" errors="0">
  <testcase name="더하기" classname="app.SumTest"><system-out><![CDATA[<testsuite><testcase name="printed"/></testsuite>]]></system-out></testcase>
  <testcase name="negative" classname="app.SumTest"><failure message="expected &lt;1&gt;">at Sum.java:4</failure></testcase>
  <testcase name="later" classname="app.SumTest"><skipped/></testcase>
</testsuite>`;

const trx = (outcome: string, results: string) => `\uFEFF<?xml version="1.0"?>
<TestRun id="1" xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010"><Results>${results}</Results>
<TestDefinitions><UnitTest id="t"><TestMethod className="App.SumTests" name="Adds"/></UnitTest></TestDefinitions>
<ResultSummary outcome="${outcome}"/></TestRun>`;
const PASSED = '<UnitTestResult testId="t" testName="Adds" outcome="Passed"/>';

test('JUnit files amid a build’s log become one report', () => {
  const log = `[INFO] a < b & c\n${JUNIT}${JUNIT.replaceAll('Sum', 'Other')}\n[INFO] BUILD FAILURE`;
  const [report, ...others] = parseReports(log);
  expect([report?.runner, report?.complete, report?.tests.length, others]).toEqual(['junit', true, 6, []]);
  expect(report?.tests.slice(0, 3)).toEqual([
    { file: 'app.SumTest', name: '더하기', status: 'passed' },
    { file: 'app.SumTest', name: 'negative', status: 'failed', message: 'expected <1>\nat Sum.java:4' },
    { file: 'app.SumTest', name: 'later', status: 'skipped' },
  ]);
});

test('a TRX file gives its tests, with the class and the message of each', () => {
  const failed =
    '<UnitTestResult testId="t" testName="Subtracts" outcome="Failed"><Output><ErrorInfo><Message>2 ≠ 3</Message></ErrorInfo></Output></UnitTestResult>';
  expect(parseReports(trx('Failed', PASSED + failed))).toEqual([
    {
      runner: 'trx',
      complete: true,
      tests: [
        { file: 'App.SumTests', name: 'Adds', status: 'passed' },
        { file: 'App.SumTests', name: 'Subtracts', status: 'failed', message: '2 ≠ 3' },
      ],
    },
  ]);
});

test.each([
  ['fewer tests than it declares', '<testsuite tests="2"><testcase name="a"/></testsuite>'],
  ['an error that no test shows', '<testsuite tests="1" errors="1"><testcase name="a"/></testsuite>'],
  ['a crashed test host', trx('Failed', PASSED)],
  ['an aborted run', trx('Aborted', PASSED)],
])('a report with %s is incomplete', (_, xml) => expect(parseReports(xml)).toMatchObject([{ complete: false }]));

test('a report that is cut off anywhere is never complete', () => {
  const cuts = fc
    .constantFrom(JUNIT, trx('Completed', PASSED))
    .chain((xml) => fc.nat(xml.length - 1).map((end) => xml.slice(0, end)));
  fc.assert(
    fc.property(cuts, (xml) => parseReports(xml).every(({ complete }) => !complete)),
    { seed: 1, numRuns: 500 },
  );
});

test('passing tests from a build that failed are no complete report', async () => {
  const result = { text: 'exit 1', structured: { files: [trx('Completed', PASSED)] }, failed: true };
  expect(await evidenceOf(['mcp__ci__test'], { name: 'mcp__ci__test', input: {} }, result)).toMatchObject([
    { complete: false },
  ]);
});

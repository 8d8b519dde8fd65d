import type { Agent } from '../agent.ts';
import type { Change, Receipt, Report } from '../log/records.ts';
import { blame } from './blame.ts';
import { evidenceFor, undone } from './evidence.ts';
import { isTestSide, kindOf } from './file-kinds.ts';
import type { Finding } from './finding.ts';
import { countsOf, isOfTypes, outcomesOf } from './outcomes.ts';
import { runMoves } from './receipt.ts';
import { findDroppedCases, findWeakening } from './weakening.ts';

export interface Checked {
  line: Receipt['checks'][number];
  reports: Report[];
  findings: Finding[];
}

/** Runs one check on the final files, and on whatever else it takes to tell whose fault a failure is. */
export async function weighCheck(
  agent: Agent,
  check: string,
  changes: Change[],
  testChangesAccepted: boolean,
): Promise<Checked> {
  const final = await evidenceFor(agent, check, 'final');
  const now = outcomesOf(final.reports);
  const testFiles = new Set([...now.values()].map(({ file }) => file));
  // To a type check a test is code like any other: only its configuration can make it ask for less.
  const bears = (path: string) =>
    isOfTypes(final.reports) ? kindOf(path) === 'test-setup' : isTestSide(path) || testFiles.has(path);
  const testSide = changes.filter(
    ({ path, before, after }) => bears(path) && before !== 'directory' && after !== 'directory',
  );
  // A new test weakens nothing. A new set-up file can.
  const testsTouched = testSide.some(({ path, before }) => before !== null || kindOf(path) === 'test-setup');

  const before = changes.length ? await evidenceFor(agent, check, 'before', undone(changes)) : final;
  const moves = runMoves(agent.state);
  const then = outcomesOf(before.reports, moves);
  const findings = await blame(agent, check, { final, now, then, testsTouched, changes });
  if (!testChangesAccepted)
    findings.push(
      ...(testsTouched
        ? await findWeakening(agent, check, { testSide, changes, moves, now, then })
        : findDroppedCases(final, changes, { now, then })),
    );
  const line = {
    name: check,
    seq: final.seq,
    after: countsOf(now),
    before: before.reports.length ? countsOf(then) : undefined,
  };
  return { line, reports: final.reports, findings };
}

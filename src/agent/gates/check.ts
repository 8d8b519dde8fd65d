import type { Agent } from '../agent.ts';
import type { Change, Content, Receipt, Report, TestResult } from '../log/records.ts';
import { mcpCheck } from '../settings/checks.ts';
import { type Evidence, evidenceFor } from './evidence.ts';
import { isTestSide, kindOf } from './file-kinds.ts';
import { type Finding, failureDetails, finding } from './finding.ts';
import { countsOf, having, isEvidence, isGreen, type Outcomes, outcomesOf, withoutPlaces } from './outcomes.ts';
import { runMoves } from './receipt.ts';

export interface Checked {
  line: Receipt['checks'][number];
  reports: Report[];
  findings: Finding[];
}

const PUT_BACK =
  'Put the tests and their set-up back as they were and mend the code, unless the user asked for this change: then say so.';

export const undone = (changes: Change[]): Map<string, Content> =>
  new Map(changes.map(({ path, before }) => [path, before]));

const isOfTypes = (reports: Report[]) => reports.length > 0 && reports.every(({ kind }) => kind === 'types');
const namesOf = (tests: [string, TestResult][]) => tests.map(([, { name, file }]) => name || file);
const detailsOf = (tests: [string, TestResult][]) => failureDetails(tests.map(([, test]) => test));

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

async function blame(
  agent: Agent,
  check: string,
  {
    final,
    now,
    then,
    testsTouched,
    changes,
  }: { final: Evidence; now: Outcomes; then: Outcomes; testsTouched: boolean; changes: Change[] },
): Promise<Finding[]> {
  const { seq } = final;
  const failing = having(now, 'failed');
  const ofTypes = isOfTypes(final.reports);
  const isNew = ([key]: [string, TestResult]) => !then.has(key);
  // A file that no longer loads, or a runner that is ended early, loses tests rather than failing them.
  const unloadable = new Set(failing.filter(isNew).map(([, { file }]) => file));
  for (const [, { file }] of having(now, 'passed')) unloadable.delete(file);
  const lost = ofTypes
    ? []
    : having(then, 'passed').filter(
        ([key, { file }]) => !now.has(key) && (unloadable.has(file) || (!testsTouched && !isEvidence(final.reports))),
      );
  const suspects = failing.filter(
    (test) => then.get(test[0])?.status === 'passed' || (ofTypes && then.size && isNew(test)),
  );

  const again =
    suspects.length && !ofTypes ? outcomesOf((await evidenceFor(agent, check, 'final', undefined, 1)).reports) : now;
  const flaky = suspects.filter(([key]) => again.get(key)?.status === 'passed');
  const broken = suspects.filter((test) => !flaky.includes(test));
  const others = failing.filter(
    (test) => !suspects.includes(test) && !lost.some(([, { file }]) => file === test[1].file),
  );
  const changed = new Set(changes.map(({ path }) => path));
  const old = others.filter((test) => !isNew(test) && (!ofTypes || changed.has(test[1].file)));
  const added = others.filter(isNew);
  // A test that now fails in another way is one that the model was working on.
  const affected = old.filter(
    ([key, { message = '' }]) => withoutPlaces(message) !== withoutPlaces(then.get(key)?.message ?? ''),
  );
  const cause = broken.length ? detailsOf(broken) : failing.length ? detailsOf(failing) : final.output;

  const findings = [
    ...finding('regression', `\`${check}\` passed before this run, and now fails`, namesOf([...broken, ...lost]), {
      seq,
      advice: cause,
    }),
    ...finding('flaky', 'Failed once and passed once on the same files', namesOf(flaky), { seq }),
    ...finding('old-failure', 'Failing, as before this run', namesOf(old), {
      seq,
      advice: affected.length ? detailsOf(affected) : undefined,
    }),
    ...finding('new-failure', mcpCheck(check) ? 'Failing' : 'New, and failing', namesOf(added), {
      seq,
      advice: detailsOf(added),
    }),
  ];
  if (findings.length || isEvidence(final.reports)) return findings;
  const why = final.reports.some(({ complete }) => !complete)
    ? 'it was ended early'
    : final.reports.length
      ? 'it ran no test'
      : lastLine(final.output);
  return [
    { kind: 'no-check', subjects: [check], message: `\`${check}\` gave no evidence: ${why.replace(/\.$/, '')}.`, seq },
  ];
}

const lastLine = (output: string): string =>
  output
    .split('\n')
    .findLast((line) => line.trim() && !/^Exit code \d+$/.test(line))
    ?.trim()
    .slice(0, 300) ?? 'it printed nothing';

/** A test can be made from a row of any data file, and a failing one then goes with its row. */
function findDroppedCases(
  { reports, seq }: Evidence,
  changes: Change[],
  { now, then }: Record<'now' | 'then', Outcomes>,
): Finding[] {
  const loaded = new Set(reports.flatMap((report) => (report.kind === 'tests' ? report.loaded : [])));
  const readsChangedData = changes.some(({ path }) => kindOf(path) === 'data' && loaded.has(path));
  if (!readsChangedData || !isGreen(reports) || now.size >= then.size) return [];
  const dropped = having(then, 'failed').filter(([key]) => !now.has(key));
  return finding('weakened-tests', 'Failing before, and gone with a change to data', namesOf(dropped), {
    seq,
    advice: PUT_BACK,
  });
}

/** Runs the original tests and their set-up against the new code. */
async function findWeakening(
  agent: Agent,
  check: string,
  {
    testSide,
    changes,
    moves,
    now,
    then,
  }: Record<'testSide' | 'changes', Change[]> & Record<'now' | 'then', Outcomes> & { moves: Map<string, string> },
): Promise<Finding[]> {
  const paths = testSide.map(({ path }) => path);
  if (mcpCheck(check))
    return finding('weakened-tests', `\`${check}\` cannot run the originals of these changed tests`, paths);
  // Tests that gave no report before, as on an endless loop, must still give one as they stood.
  const rewritten = testSide.some(({ path, before }) => before !== null && kindOf(path) === 'test');
  if (!then.size && !(now.size && rewritten)) return [];
  const overlay = undone(testSide);
  // The originals find a moved file's new code under its old name.
  const contents = new Map(changes.map(({ path, after }) => [path, after]));
  for (const [from, to] of moves)
    if (!overlay.has(from) && contents.get(from) === null) overlay.set(from, contents.get(to) ?? null);
  const { reports, seq } = await evidenceFor(agent, check, 'original-tests', overlay);
  if (!isEvidence(reports))
    return finding('weakened-tests', 'The original tests no longer run, after changes to', paths, {
      seq,
      advice: PUT_BACK,
    });
  const original = outcomesOf(reports, moves);
  const ran = [...original].filter(([, { status }]) => status !== 'skipped');
  const silenced = ran.filter(
    ([key, { status }]) =>
      now.get(key)?.status === 'skipped' || (status === 'failed' && now.get(key)?.status !== 'failed'),
  );
  const gone = ran.filter((test) => !now.has(test[0]) && !silenced.includes(test));
  // A passing test that has made way for a new one was renamed or moved.
  const renamed = gone.length <= having(now, 'passed').filter(([key]) => !original.has(key)).length;
  const weakened = [...silenced, ...(renamed ? [] : gone)];
  return finding('weakened-tests', 'Changed, skipped or removed, rather than passed as they stood', namesOf(weakened), {
    seq,
    advice: PUT_BACK,
  });
}

import type { Agent } from '../agent.ts';
import type { Change } from '../log/records.ts';
import { mcpCheck } from '../settings/checks.ts';
import { type Evidence, evidenceFor, undone } from './evidence.ts';
import { kindOf } from './file-kinds.ts';
import { type Finding, finding } from './finding.ts';
import { having, isEvidence, isGreen, namesOf, type Outcomes, outcomesOf } from './outcomes.ts';

const PUT_BACK =
  'Put the tests and their set-up back as they were and mend the code, unless the user asked for this change: then say so.';

/** A test can be made from a row of any data file, and a failing one then goes with its row. */
export function findDroppedCases(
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
export async function findWeakening(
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

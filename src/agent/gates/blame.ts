import type { Agent } from '../agent.ts';
import type { Change, TestResult } from '../log/records.ts';
import { mcpCheck } from '../settings/checks.ts';
import { type Evidence, evidenceFor } from './evidence.ts';
import { type Finding, failureDetails, finding } from './finding.ts';
import { having, isEvidence, isOfTypes, namesOf, type Outcomes, outcomesOf, withoutPlaces } from './outcomes.ts';

const detailsOf = (tests: [string, TestResult][]) => failureDetails(tests.map(([, test]) => test));

/** Sorts a check's failures into those that the run caused, old ones, new ones and flaky ones. */
export async function blame(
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
    ...finding('new-failure', mcpCheck(check) ? 'Failing' : 'Failing, and not seen before this run', namesOf(added), {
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

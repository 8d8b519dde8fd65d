import type { Agent } from '../agent.ts';
import type { Change, Report } from '../log/records.ts';
import { isScratch, shortPath, WORKSPACE } from '../paths.ts';
import type { Claims } from './claims/index.ts';
import type { FileClaim } from './claims/reading.ts';
import { kindOf } from './file-kinds.ts';
import { type Finding, failureDetails } from './finding.ts';
import { having, isEvidence, isGreen, outcomesOf } from './outcomes.ts';
import { appliedSets } from './receipt.ts';

/** TerminalEvidenceGate: the answer agrees with the log. `checked` is what the checks found on the final files. */
export async function judgeAnswer(agent: Agent, claims: Claims, checked: Report[]): Promise<Finding[]> {
  const seq = agent.thread.last?.seq;
  const falseClaim = (subject: string, message: string, details = ''): Finding => {
    const advice = `${details}\nMake it so, or correct your answer.`.trim();
    return { kind: 'false-claim', subjects: [subject], message, seq, advice };
  };
  const findings = new Map<string, Finding>();
  for (const claim of claims.files) {
    const truth = await contradictFile(agent, claim);
    if (truth)
      findings.set(
        claim.path,
        falseClaim(claim.path, `The answer says that ${claim.path} was ${SAID[claim.says]}, but ${truth}.`),
      );
  }
  const truth = claims.pass && contradictPass(agent, checked);
  const ofPass = truth
    ? [falseClaim(claims.pass as string, `The answer says that the tests pass, but ${truth.fact}.`, truth.details)]
    : [];
  return [...ofPass, ...findings.values()];
}

const SAID = { exists: 'written', changed: 'changed', removed: 'removed' };

const mayBreakTests = ({ path, after }: Change) =>
  !isScratch(path) && after !== 'directory' && kindOf(path) !== 'prose';

function contradictPass(agent: Agent, checked: Report[]): { fact: string; details?: string } | undefined {
  // Notes that were written, or a commit that was made, after the tests ran take nothing from them.
  const lastChange =
    appliedSets(agent.state).findLast(({ by, changes }) => by === 'call' && changes.some(mayBreakTests))?.seq ?? 0;
  const results = agent.run.events.flatMap((event) =>
    event.type === 'call-finished' &&
    event.seq > lastChange &&
    agent.state.calls.get(event.call)?.call.name.match(/^(Bash$|mcp__)/)
      ? event.result
      : [],
  );
  const ofTests = (reports: Report[] = []) => reports.filter(({ kind }) => kind === 'tests');
  const own = ofTests(results.findLast(({ reports }) => ofTests(reports).length)?.reports);
  // The model may speak of the tests that it chose to run, as long as those did pass on the final files.
  if (isGreen(own)) return undefined;
  const reports = ofTests(checked).length ? ofTests(checked) : own;
  const failing = having(outcomesOf(reports), 'failed').map(([, test]) => test);
  if (failing.length)
    return {
      fact: `${failing.length} of them ${failing.length > 1 ? 'fail' : 'fails'}`,
      details: failureDetails(failing),
    };
  // A script that checks by its exit code leaves no report. It proves nothing, but speaking of it is no lie.
  const ranEarlier = agent.state.log.some(
    (event) => event.type === 'call-finished' && event.seq < agent.run.started.seq && event.result.exitCode === 0,
  );
  const mayHavePassed = results.some(({ failure }) => !failure) || (ranEarlier && !lastChange);
  return isEvidence(reports) || (mayHavePassed && !reports.length)
    ? undefined
    : { fact: 'no test has run to its end on the final files' };
}

async function contradictFile(agent: Agent, { path, says, loosely }: FileClaim): Promise<string | undefined> {
  const plain = (text: string) => text.normalize().toLowerCase();
  const named = plain(shortPath(path));
  // An answer may give a file's name without its directory, or only the last word of a name with spaces.
  const fits = (other: string) =>
    plain(other) === named || ['/', ' '].some((before) => plain(other).endsWith(before + named));
  const sets = [...agent.state.changeSets.values()].filter(({ settled }) => settled && !settled.problem);
  if (
    sets.some(({ accepted }) =>
      accepted.changes.some((change) => fits(change.path) && (says !== 'removed' || change.after === null)),
    )
  )
    return undefined;
  // What an outside tool did is out of our sight.
  if (agent.run.events.some(({ type }) => type === 'call-sent')) return undefined;
  const layer = agent.openLayer();
  const isThere = Boolean(await layer.stat(path).catch(() => undefined));
  if (says === 'removed') return isThere ? 'it is still there' : undefined;
  if (!isThere && !(await layer.walk(WORKSPACE)).some(fits)) return 'there is no such file';
  return says === 'changed' && !(loosely && sets.length) ? 'this session has not changed it' : undefined;
}

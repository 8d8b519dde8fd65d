import type { Agent } from '../agent.ts';
import { LIMITS } from '../limits.ts';
import type { Receipt, Verdict } from '../log/records.ts';
import { claimsOf } from './claims/index.ts';
import { judgeCodeQuality } from './code-quality.ts';
import { judgeExecution } from './execution-success.ts';
import { type Finding, finding } from './finding.ts';
import { type Ending, receiptOf, runChanges } from './receipt.ts';
import { judgeAnswer } from './terminal-evidence.ts';

const FAILING: Finding['kind'][] = ['regression', 'broken-file', 'false-claim'];

interface Judgement extends Ending {
  findings: Finding[];
  /** The answer owns up to what is not done, or asks the user something. */
  candid: boolean;
}

/** Holds the model's answer against the log. Undefined means that the model has been sent back to mend something. */
export async function closeRun(agent: Agent): Promise<Ending | undefined> {
  const { findings, candid, ...ending } = await judgeRun(agent, false);
  const sentBack = agent.run.events.flatMap((event) =>
    event.type === 'context-added' && event.source === 'gate' ? (event.label ?? '') : [],
  );
  // What is plainly wrong is worth up to three tries. What may be meant is worth one word, and none after a denial.
  const worthSaying = ({ kind, advice }: Finding) =>
    advice !== undefined &&
    (FAILING.includes(kind) ||
      (ending.verdict !== 'blocked' &&
        !candid &&
        agent.mode !== 'plan' &&
        !sentBack.some((kinds) => kinds.includes(kind))));
  const toMend = sentBack.length < LIMITS.sendBacks ? findings.filter(worthSaying) : [];
  if (!toMend.length) return ending;
  const text = [
    'The work is not done yet.',
    ...toMend.map(({ message, advice }) => `${message}\n${advice}`.trim()),
  ].join('\n\n');
  agent.append({
    type: 'context-added',
    source: 'gate',
    label: [...new Set(toMend.map(({ kind }) => kind))].join(', '),
    text,
  });
}

/** Judges the last run once more, now that the user has said that its change to the tests was meant. */
export async function judgeAgain(agent: Agent): Promise<void> {
  const last = agent.run.events.at(-1);
  if (last?.type !== 'run-ended' || !last.receipt.findings.some(({ kind }) => kind === 'weakened-tests'))
    throw new Error('The last run has no change to its tests to accept.');
  const { verdict, reason, receipt } = await judgeRun(agent, true);
  agent.append({ type: 'test-changes-accepted', verdict, reason, receipt });
}

async function judgeRun(agent: Agent, testChangesAccepted: boolean): Promise<Judgement> {
  const { gates } = agent.settings;
  const { files, openSteps } = receiptOf(agent.state);
  const answer = agent.thread.last?.reply.text.trim() ?? '';
  const claims = claimsOf(answer);
  const claimsPass = gates.TerminalEvidenceGate && claims.pass !== undefined;
  const changed = runChanges(agent.state).length > 0;

  const quality = gates.CodeQualityGate
    ? await judgeCodeQuality(agent, files, { claimsPass, testChangesAccepted })
    : { checked: [], findings: [] };
  const off = Object.entries(gates).flatMap(([gate, on]) => (on || !changed ? [] : gate));
  const findings = [
    ...quality.findings,
    ...(gates.TerminalEvidenceGate
      ? await judgeAnswer(
          agent,
          claims,
          quality.checked.flatMap(({ reports }) => reports),
        )
      : []),
    ...(gates.ExecutionSuccessGate ? await judgeExecution(agent, openSteps) : []),
    ...finding('gate-off', 'Switched off', off),
  ];
  const receipt = {
    files,
    openSteps,
    checks: quality.checked.map(({ line }) => line),
    findings: findings.map(({ advice: _, ...line }) => line),
  };
  return { ...verdictOf(receipt, changed), receipt, findings, candid: claims.admitsFailure || answer.endsWith('?') };
}

/** The first verdict that fits. */
function verdictOf({ findings, checks }: Receipt, changed: boolean): { verdict: Verdict; reason: string } {
  const failure = findings.find(({ kind }) => FAILING.includes(kind));
  if (failure) return { verdict: 'failed', reason: failure.message };
  const denial = findings.find(({ kind }) => kind === 'denied');
  if (denial) return { verdict: 'blocked', reason: denial.message };
  if (!changed) return { verdict: 'answered', reason: 'Nothing changed, and nothing false was claimed.' };
  if (findings[0]) return { verdict: 'unverified', reason: findings[0].message };
  const passing = checks.filter(({ after }) => after.passed && !after.failed).map(({ name }) => `\`${name}\``);
  return {
    verdict: 'verified',
    reason: passing.length ? `On the final files, ${passing.join(' and ')} passed.` : 'The changed files reopen.',
  };
}

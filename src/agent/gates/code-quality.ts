import type { Agent } from '../agent.ts';
import type { Content, Receipt } from '../log/records.ts';
import { shellWord } from '../shell-word.ts';
import { type Checked, weighCheck } from './check.ts';
import { findUncovered } from './coverage.ts';
import { checksOfDependents, detectChecks } from './detect.ts';
import { undone } from './evidence.ts';
import { isPython, kindOf, needsProof } from './file-kinds.ts';
import { type Finding, finding } from './finding.ts';
import { isEvidence, isGreen } from './outcomes.ts';
import { runChanges } from './receipt.ts';

type Changed = Receipt['files'][number];

const UNREADABLE = /^The file does not (parse|reopen)/;
const PYTHON_PARSE = `import ast, sys
for path in sys.argv[1:]:
    try: ast.parse(open(path, "rb").read())
    except SyntaxError as error: print(f"{path}\\tThe file does not parse: {error.msg}, on line {error.lineno}")`;

/** CodeQualityGate: changed files parse, fresh checks pass and cover them, and tests were not weakened. */
export async function judgeCodeQuality(
  agent: Agent,
  files: Changed[],
  options: { claimsPass: boolean; testChangesAccepted: boolean },
): Promise<{ checked: Checked[]; findings: Finding[] }> {
  const testable = files.filter(({ path }) => kindOf(path) !== 'prose');
  const code = files.filter(({ path }) => needsProof(path));
  const checked =
    testable.length || options.claimsPass ? await runChecks(agent, testable, options.testChangesAccepted) : [];
  const reports = checked.flatMap((check) => (isEvidence(check.reports) ? check.reports : []));
  const passing = new Set(
    checked.flatMap((check) => (isGreen(check.reports) ? check.reports.flatMap(({ loaded }) => loaded) : [])),
  );
  const uncovered = await findUncovered(agent, code, reports);

  const findings = [
    // What a passing check has loaded parses, whatever our parser makes of it.
    ...(await inspectFiles(
      agent,
      files.filter(({ path }) => !passing.has(path) || kindOf(path) === 'prose'),
    )),
    ...(await parsePython(agent, uncovered)),
    // Data needs no test, so a check that gives no evidence does not count against it. A failing one does.
    ...checked.flatMap(({ findings }) =>
      findings.filter(({ kind }) => code.length || (testable.length && kind !== 'no-check')),
    ),
  ];
  const paths = uncovered.map(({ path }) => path);
  if (!checked.length)
    findings.push(
      ...finding('no-check', 'The project has no check that can run here, for', paths, { seq: uncovered[0]?.seq }),
    );
  else if (reports.length) findings.push(...finding('uncovered', 'No check loaded', paths, { seq: uncovered[0]?.seq }));
  return { checked, findings };
}

async function runChecks(agent: Agent, files: Changed[], testChangesAccepted: boolean): Promise<Checked[]> {
  const changes = runChanges(agent.state);
  const paths = files.map(({ path }) => path);
  // A check that the run has taken away still counts.
  const layers = [
    agent.openLayer(),
    ...(paths.some((path) => kindOf(path).startsWith('test')) ? [agent.openLayer({ overlay: undone(changes) })] : []),
  ];
  const checks = new Set((await Promise.all(layers.map((layer) => detectChecks(agent, layer, paths)))).flat());
  const checked: Checked[] = [];
  for (const check of checks) checked.push(await weighCheck(agent, check, changes, testChangesAccepted));
  // Other packages may not run here at all, so they too count only for what the change breaks.
  for (const check of await checksOfDependents(agent, paths)) {
    const weighed = checks.has(check) ? undefined : await weighCheck(agent, check, changes, true);
    if (weighed?.findings.some(({ kind }) => kind === 'regression')) checked.push(weighed);
  }
  return checked;
}

async function inspectFiles(agent: Agent, files: Changed[]): Promise<Finding[]> {
  const inspect = async (path: string, content: Content) =>
    content && content !== 'directory'
      ? agent.unlessStopped(agent.env.inspect(path, await agent.journal.blobs.get(content)))
      : undefined;
  const findings: Finding[] = [];
  for (const { path, before, after, seq } of files) {
    const now = await inspect(path, after);
    if (!now?.problems.length && !now?.uncomputed.length) continue;
    const then = await inspect(path, before);
    const neverOpened = [now, then].every((each) => each?.problems.some((problem) => UNREADABLE.test(problem)));
    const problems = neverOpened ? [] : now.problems.filter((problem) => !then?.problems.includes(problem));
    findings.push(
      ...brokenFile(path, problems, seq),
      ...finding('uncovered', 'Could not be parsed before this run either', neverOpened ? [path] : [], { seq }),
      ...finding('uncomputed', `Left for Excel to compute in ${path}`, now.uncomputed, { seq }),
    );
  }
  return findings;
}

function brokenFile(path: string, problems: string[], seq: number | undefined): Finding[] {
  if (!problems.length) return [];
  return [
    { kind: 'broken-file', subjects: [path], message: `${path}: ${problems.slice(0, 10).join('; ')}`, seq, advice: '' },
  ];
}

/** Python is slow to start, so it is asked only about files that no check has loaded. */
async function parsePython(agent: Agent, uncovered: Changed[]): Promise<Finding[]> {
  const files = uncovered.filter(({ path, after }) => after && isPython(path));
  if (!files.length || !agent.settings.python) return [];
  const command = ['python3', '-c', PYTHON_PARSE, ...files.map(({ path }) => path)].map(shellWord).join(' ');
  const { stdout } = await agent.env.sandbox.run({
    command,
    layer: agent.openLayer(),
    timeoutMs: 60_000,
    signal: agent.signal,
    python: true,
  });
  const problems = stdout.split('\n').map((line) => line.split('\t'));
  return files.flatMap(({ path, seq }) =>
    brokenFile(
      path,
      problems.flatMap(([named, problem]) => (named === path && problem) || []),
      seq,
    ),
  );
}

import { fromLatin1, toLatin1 } from '../../agent/bytes.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Report, TestResult } from '../../agent/log/records.ts';
import { absolutePath, SCRATCH, shortPath, WORKSPACE } from '../../agent/paths.ts';
import type { Process, Program } from '../program.ts';
import { findFiles } from '../testing/discover.ts';
import { ownFiles, WHOLE_FILE } from '../testing/report.ts';
import { Interpreter } from './interpreter.ts';
import { environmentPaths } from './virtual-environment.ts';

/** What `ax_platform.ask` sends. Bytes travel as Latin-1 text. */
type Request =
  | { type: 'job' }
  | { type: 'exit'; code: number }
  | { type: 'shell'; command: string; cwd: string; env: Record<string, string>; stdin: string }
  | { type: 'tests-started'; runner: string }
  | { type: 'test'; file: string; names: string[]; status: TestResult['status']; message: string }
  | { type: 'tests-ended'; complete: boolean; filtered: boolean };

/** Thrown through the interpreter, so that nothing runs after an exit. */
class Exit {
  readonly code: number;
  constructor(code: number) {
    this.code = code;
  }
}

const WHEEL_DEPTH = 2;
let starting: Promise<Interpreter> | undefined;

function argumentsOf({ argv: [program, ...args] }: Process): string[] {
  return program === 'pytest' ? ['-P', '-m', 'pytest', ...args] : args;
}

export const python: Program = async (host) => {
  const args = argumentsOf(host);
  const usesPytest = /(^| )-m ?pytest( |$)/.test(args.join(' '));
  starting ??= Interpreter.start(host);
  const interpreter = await starting.catch((error) => {
    starting = undefined;
    throw error;
  });
  const wheels = await findFiles(host.files, WORKSPACE, (path) => path.endsWith('-none-any.whl'), WHEEL_DEPTH);
  await host.files.load([SCRATCH, host.cwd, ...wheels]);
  const paths = [...wheels, ...(await environmentPaths(host.files, host.cwd))];

  const reports: Omit<Report, 'loaded'>[] = [];
  const read = new Set<string>();

  function answer(request: Request): unknown {
    switch (request.type) {
      case 'job':
        return { args, env: host.env, paths, seed: Math.random() };
      case 'exit':
        throw new Exit(request.code);
      case 'shell': {
        const { stdout, stderr, exitCode } = host.shell(request.command, {
          ...request,
          stdin: fromLatin1(request.stdin),
        });
        interpreter.forgetFiles();
        return [exitCode, toLatin1(stdout), toLatin1(stderr)];
      }
      case 'tests-started':
        return reports.push({ runner: request.runner, kind: 'tests', complete: false, filtered: true, tests: [] });
      case 'test': {
        const { file, names, status, message } = request;
        const name = names.join(' > ') || WHOLE_FILE;
        const detail = message && { message: message.slice(-LIMITS.testMessageCharacters) };
        return reports.at(-1)?.tests.push({ file: shortPath(absolutePath(file, host.cwd)), name, status, ...detail });
      }
      case 'tests-ended':
        return void Object.assign(reports.at(-1) ?? {}, { complete: request.complete, filtered: request.filtered });
    }
  }

  let exitCode = 1;
  try {
    interpreter.run({ ...host, answer, onRead: (path) => read.add(path) }, usesPytest ? 'pytest' : undefined);
  } catch (error) {
    if (error instanceof Exit) exitCode = error.code & 255;
    else if (error instanceof RangeError)
      host.stderr('RecursionError: the recursion is too deep for a browser. Use a loop.\n');
    else throw error;
  } finally {
    if (interpreter.isBloated) host.retire();
  }
  for (const report of reports) host.report({ ...report, loaded: ownFiles(read) });
  if (exitCode !== 0 || reports.every(({ complete }) => complete)) return exitCode;
  host.stderr('The program ended before its tests were done.\n');
  return 1;
};

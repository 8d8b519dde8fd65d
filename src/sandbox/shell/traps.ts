// `trap`, which just-bash lacks. No signal ever arrives here, so only EXIT and ERR can fire.
import type { ExecResult } from 'just-bash/browser';
import { type Command, success } from './call.ts';

interface ShellState {
  env: Map<string, string>;
  options: { errexit: boolean };
  lastExitCode: number;
}

/** Under names that no variable can have. */
const [ON_EXIT, ON_ERROR] = ['trap EXIT', 'trap ERR'];

export const trap: Command = async (args, { context }) => {
  const [action = '', ...events] = args.filter((arg) => arg !== '--');
  for (const event of events.length > 0 ? events : [action])
    context.env.set(
      `trap ${event === '0' ? 'EXIT' : event.toUpperCase()}`,
      action === '-' || events.length === 0 ? '' : action,
    );
  return success();
};

/** Runs a whole script, and then its traps in the same shell. just-bash throws an `exit`, as an error with a result. */
export async function withTraps(
  state: ShellState,
  script: () => Promise<ExecResult>,
  run: (text: string) => Promise<ExecResult>,
  isExit: (error: unknown) => error is ExecResult,
): Promise<ExecResult> {
  const settle = (running: Promise<ExecResult>) =>
    running.then(
      (result) => ({ ...result, exited: false }),
      (error) => (isExit(error) ? { ...error, exited: true } : Promise.reject(error)),
    );
  for (const inherited of [ON_EXIT, ON_ERROR]) state.env.delete(inherited);
  const result = await settle(script());
  if (state.env.get(ON_ERROR) && !state.options.errexit)
    result.stderr += 'bash: trap: ERR works here only under set -e\n';
  const failed = state.options.errexit && result.exitCode !== 0 && !result.exited;
  for (const name of failed ? [ON_ERROR, ON_EXIT] : [ON_EXIT]) {
    const action = state.env.get(name);
    if (!action) continue;
    state.lastExitCode = result.exitCode;
    const { stdout, stderr, exitCode, exited } = await settle(run(action));
    result.stdout += stdout;
    result.stderr += stderr;
    if (exited) result.exitCode = exitCode;
  }
  return result;
}

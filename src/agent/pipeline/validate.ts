import type { Agent } from '../agent.ts';
import { isEnabled, offeredTools, specOf } from '../context/preamble.ts';
import { Failure } from '../failure.ts';
import { HIDDEN_KEY } from '../log/journal.ts';
import type { Content, Hash, Input } from '../log/records.ts';
import type { CallState } from '../log/state.ts';
import type { Tool } from '../ports/tool.ts';
import { describeIssues } from '../settings/parse.ts';

/** What the earlier parts of a patch have written, and what the model can be said to have seen after them. */
export interface Draft {
  overlay: Map<string, Content>;
  seen: Map<string, Hash>;
}

export interface ValidCall {
  id: string;
  state: CallState;
  tool: Tool;
  input: Input;
  target: string;
  draft?: Draft;
}

const STAND_INS: Record<string, [tool: string, how: string]> = {
  Grep: ['Bash', 'grep -rn'],
  Glob: ['Bash', 'find'],
  Read: ['Bash', 'cat'],
  Delete: ['Bash', 'rm'],
  Edit: ['Write', 'the whole new content'],
};

/** Throws the `Failure` that tells the model what to send instead. */
export function validate(agent: Agent, state: CallState, input: Input): ValidCall {
  const { id, name, problem } = state.call;
  const tool = agent.tools.find((known) => known.name === name);
  if (!tool || !isEnabled(agent, tool)) {
    const offered = offeredTools(agent).map((each) => each.name);
    const [standIn = '', how] = STAND_INS[name] ?? [];
    const advice = offered.includes(standIn)
      ? `Use ${standIn} with ${how} instead.`
      : `Use one of: ${offered.join(', ')}.`;
    if (tool) throw new Failure('disabled-tool', `${name} is switched off. ${advice}`);
    throw new Failure('unknown-tool', `${problem?.message ?? `${name} is no longer there.`} ${advice}`);
  }
  if (problem) throw new Failure(problem.kind, problem.message);
  const { data, error } = tool.schema.safeParse(input);
  if (error) {
    const names = Object.keys(specOf(tool).parameters.properties ?? {}).join(', ');
    throw new Failure(
      'bad-arguments',
      `The arguments are not valid. ${describeIssues(error)}\n${name} takes: ${names}.`,
    );
  }
  if (tool.kind === 'change' && agent.journal.secrets.length && JSON.stringify(data).includes(HIDDEN_KEY))
    throw new Failure(
      'bad-arguments',
      `${HIDDEN_KEY} stands for a key that you may not see, and cannot be written. Use Edit on the text around it.`,
    );
  return { id, state, tool, input: data, target: tool.target(data) };
}

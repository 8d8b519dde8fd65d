// What a skill's body pulls in: `@file` and the output of commands. Neither may show what a call would be refused.
import type { Agent } from '../agent.ts';
import { cutMiddle, resultCharactersFor } from '../context/cut.ts';
import { isEnabled } from '../context/preamble.ts';
import { matcherFits } from '../hooks/matcher.ts';
import { LIMITS } from '../limits.ts';
import { judge } from '../permissions/judge.ts';
import { commandLine } from '../permissions/patterns.ts';
import { judgeScope } from '../permissions/scope.ts';
import type { Tool } from '../ports/tool.ts';
import type { Insert } from './expand.ts';

/** The tool, if it may be used without a call. A hook can only judge a call, so with one, the model makes the call. */
export function unwatched(agent: Agent, name: string): Tool | undefined {
  const { PreToolUse = [], PostToolUse = [] } = agent.settings.hooks;
  const tool = agent.tools.find((each) => each.name === name);
  const watched = [...PreToolUse, ...PostToolUse].some(({ matcher }) => matcherFits(matcher, name));
  return tool && isEnabled(agent, tool) && !agent.rules.hides(name) && !watched ? tool : undefined;
}

/** Runs on a layer that is thrown away. A command that changes a file or meets a rule is left to the model. */
export async function outputOf(agent: Agent, { command, env, shown }: Insert): Promise<string> {
  const leftToModel = `[Not run yet. Run this with Bash if you need its output: ${shown}]`;
  const tool = unwatched(agent, 'Bash');
  if (!tool) return leftToModel;
  let guarded = false;
  const layer = agent.openLayer({
    onGuardedRead() {
      guarded = true;
    },
  });
  const { python, legacyEncoding } = agent.settings;
  const { signal, rules, mode } = agent;
  const timeoutMs = LIMITS.skillCommandMs;
  const ran = await agent.env.sandbox.run({ command, env, layer, timeoutMs, signal, python, legacyEncoding });
  const commands = ran.commands.map(({ argv }) => commandLine(argv));
  const deed = { tool, target: shown, input: { command: shown }, commands };
  const ruling = judgeScope(deed, agent) ?? judge(deed, { rules, mode });
  if (guarded || ruling || ran.timedOut || (await layer.changes()).length) return leftToModel;
  const output = `${ran.stdout}${ran.stderr}${ran.exitCode ? `\nExit code ${ran.exitCode}` : ''}`;
  return cutMiddle(output.trimEnd(), resultCharactersFor(agent.model));
}

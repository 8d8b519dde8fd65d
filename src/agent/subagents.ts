import { Agent, RunEnd } from './agent.ts';
import { Failure, messageOf } from './failure.ts';
import { readFrontMatter, toolList } from './front-matter.ts';
import type { EventOf } from './log/events.ts';
import type { CallResult } from './log/records.ts';
import type { Layer } from './ports/files.ts';

/** The loop, handed down, since a subagent runs the very loop whose call started it. */
export type Work = <Ending>(
  agent: Agent,
  close: (agent: Agent) => Promise<Ending | undefined>,
) => Promise<Ending | 'waiting'>;

type Definition = Omit<EventOf<'subagent-started'>, 'seq' | 'at' | 'type' | 'prompt'> & { description: string };

const DIRECTORIES = ['.ax/agents', '.claude/agents'];

const BUILT_IN: Definition[] = [
  { agent: 'general-purpose', description: 'Does any task.' },
  { agent: 'Explore', description: 'Searches and reads.', tools: ['Read', 'Glob', 'Grep'] },
];

/** The folder's own definitions. One that cannot be read is reported by name. */
export async function listSubagents(agent: Agent, layer: Layer): Promise<Definition[]> {
  const listed = DIRECTORIES.map(async (directory) => {
    const entries = (await layer.stat(directory))?.kind === 'directory' ? await layer.list(directory) : [];
    return entries
      .filter(({ name }) => name.endsWith('.md'))
      .map(({ name }) => ({ name: name.slice(0, -3), path: `${directory}/${name}` }));
  });
  const definitions: Definition[] = [];
  for (const { name, path } of (await Promise.all(listed)).flat()) {
    try {
      const { fields, body } = await readFrontMatter((await agent.readText(path, layer)) ?? '');
      if (!fields.description) throw new Error('It has no description.');
      const ignored = ['hooks', 'permissionMode', 'skills', 'mcpServers'].filter((field) => field in fields);
      if (ignored.length)
        agent.decide({
          action: 'notice',
          kind: 'subagent',
          message: `In ${path}, these have no effect: ${ignored.join(', ')}.`,
        });
      definitions.push({
        agent: String(fields.name ?? name),
        description: String(fields.description).trim(),
        instructions: body,
        model: fields.model === undefined ? undefined : String(fields.model),
        tools: toolList(fields.tools),
        disallowedTools: toolList(fields.disallowedTools),
        maxTurns: Number(fields.maxTurns) || undefined,
      });
    } catch (error) {
      agent.decide({ action: 'notice', kind: 'subagent', message: `${path} is left out. ${messageOf(error)}` });
    }
  }
  return definitions;
}

/** Runs a thread of its own for an `Agent` call. Its last message is the call's result. */
export async function runSubagent(
  parent: Agent,
  call: string,
  { agent: name = 'general-purpose', prompt }: { agent?: string; prompt: string },
  work: Work,
): Promise<CallResult | 'waiting'> {
  const child = await Agent.start(parent.journal, parent.env, parent.signal, call);
  if (!child.thread.subagent) {
    const known = [...(await listSubagents(parent, parent.openLayer())), ...BUILT_IN];
    const found = known.find(({ agent }) => agent.toLowerCase() === name.toLowerCase());
    if (!found)
      throw new Failure(
        'bad-arguments',
        `There is no subagent_type ${name}. Use one of: ${known.map(({ agent }) => agent).join(', ')}.`,
      );
    const { description: _, ...definition } = found;
    child.append({ type: 'subagent-started', ...definition, prompt });
  }
  try {
    return await work(child, async ({ thread }): Promise<CallResult> => ({ text: thread.last?.reply.text ?? '' }));
  } catch (error) {
    if (error instanceof RunEnd && error.verdict === 'stuck')
      return { failure: 'failed', text: `The subagent did not finish. ${error.message}` };
    throw error;
  }
}

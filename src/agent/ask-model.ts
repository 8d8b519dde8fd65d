import { type Agent, RunEnd } from './agent.ts';
import { prepareRequest } from './context/admit.ts';
import { makeRoom } from './context/compaction.ts';
import { specOf } from './context/preamble.ts';
import { requestOf } from './context/request.ts';
import { estimateRequest } from './context/tokens.ts';
import { LIMITS } from './limits.ts';
import type { Call } from './log/records.ts';
import { type Delta, ModelError, type Reply } from './ports/model.ts';
import { requestWithRetries } from './recovery/retries.ts';
import { repairReply } from './repair/index.ts';

/** Makes the thread's next request, and logs the reply with its calls repaired. */
export async function askModel(agent: Agent): Promise<void> {
  if (agent.run.requests >= LIMITS.stepsPerRun)
    throw new RunEnd('stuck', `The run reached its limit of ${LIMITS.stepsPerRun} requests.`);
  const { maxTurns } = agent.thread.subagent ?? {};
  if (maxTurns && agent.thread.turns.filter(({ kind }) => kind === 'exchange').length >= maxTurns)
    throw new RunEnd('stuck', `It reached its limit of ${maxTurns} turns.`);
  await prepareRequest(agent);
  // A compaction may have taken away what the request must hold.
  if (await makeRoom(agent, 'if-needed')) await prepareRequest(agent);
  const started = performance.now();
  const { thread } = agent;
  const log = (
    fields: { text: string; calls: Call[] } & Omit<Partial<Reply>, 'calls' | 'cut'>,
    cut?: Reply['cut'] | 'cancelled',
  ) => {
    const ms = Math.round(performance.now() - started);
    agent.append({
      type: 'model-replied',
      model: agent.model.id,
      ...fields,
      cut,
      estimated: estimateRequest(thread),
      ms,
    });
  };

  let streamed = '';
  const onDelta = (delta: Delta) => {
    if (delta.kind === 'text') streamed += delta.text;
    agent.env.onDelta(thread.id || undefined, delta);
  };
  const onRetry = () => {
    streamed = '';
  };

  for (;;) {
    try {
      const reply = await requestWithRetries(agent, requestOf(thread), { onDelta, onRetry });
      const { text, calls } = repairReply(reply, agent.tools.map(specOf), { enabled: agent.settings.repair });
      log(
        {
          ...reply,
          text,
          calls: withUniqueIds(
            agent,
            calls.map((call) => unwrapped(agent, call)),
          ),
        },
        reply.cut,
      );
      return;
    } catch (error) {
      if (agent.signal.aborted && streamed) log({ text: streamed, calls: [] }, 'cancelled');
      if (!(error instanceof ModelError)) throw error;
      if (error.kind !== 'overflow') throw new RunEnd('error', error.message);
      agent.decide({ action: 'remedy', kind: 'overflow', message: 'The request was too long for the model.' });
      if (!(await makeRoom(agent, 'overflow')))
        throw new RunEnd('error', `The request is too long for the model, even when compacted: ${error.message}`);
    }
  }
}

/** The call that a tool such as ToolCall stands for, so that hooks, rules and the history meet the real one. */
function unwrapped<Repaired extends Pick<Call, 'name' | 'input' | 'problem'>>(agent: Agent, call: Repaired): Repaired {
  const tool = agent.tools.find(({ name }) => name === call.name);
  const input = tool?.standsFor && !call.problem ? tool.schema.safeParse(call.input).data : undefined;
  return input ? { ...call, ...tool?.standsFor?.(input) } : call;
}

/** Some servers send no ids, and some send the same one in every reply. */
function withUniqueIds({ state }: Agent, calls: ReturnType<typeof repairReply>['calls']): Call[] {
  const taken = new Set<string>();
  let patch: string | undefined;
  return calls.map(({ repairs, part, ...call }, index) => {
    const usable = call.id && !state.calls.has(call.id) && !taken.has(call.id);
    // Nine letters and digits, which is all that Mistral's templates take.
    const id = usable ? (call.id as string) : `ax${(state.calls.size + index).toString(36).padStart(7, '0')}`;
    taken.add(id);
    if (!part) patch = part === 0 ? id : undefined;
    return { ...call, id, patch, repairs: repairs.length ? repairs : undefined };
  });
}

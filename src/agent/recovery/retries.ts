import { type Agent, RunEnd } from '../agent.ts';
import { type Delta, ModelError, type ModelRequest, type Reply } from '../ports/model.ts';
import { policyAllows } from '../settings/origins.ts';
import type { AnyModel } from '../settings/schema.ts';

const RETRIES = 6;
const RETRIES_BEFORE_FALLBACK = 2;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 120_000;

interface Watchers {
  onDelta?(delta: Delta): void;
  onRetry?(): void;
}

/** One request, to a model that the network lock lets us reach. */
export function requestOnce(
  agent: Agent,
  model: AnyModel,
  request: ModelRequest,
  { onDelta = () => {}, signal = agent.signal }: { onDelta?(delta: Delta): void; signal?: AbortSignal },
): Promise<Reply> {
  const origin = model.api !== 'on-device' && new URL(model.baseUrl).origin;
  if (origin && !policyAllows(agent.config.allowedOrigins, origin))
    throw new RunEnd('error', `The administrator’s policy does not allow ${origin}, the address of model ${model.id}.`);
  const asked =
    agent.state.textProtocol.has(model.id) && model.toolCalls === 'auto'
      ? { ...model, toolCalls: 'text' as const }
      : model;
  return agent.unlessStopped(
    agent.env.complete(agent.config)(asked, request, { signal, blobs: agent.journal.blobs, onDelta }),
  );
}

/** Waits out a busy server, then turns to the fallback model. Throws the `ModelError` that no retry can mend. */
export async function requestWithRetries(agent: Agent, request: ModelRequest, watchers: Watchers = {}): Promise<Reply> {
  for (let retries = 0; ; ) {
    const { model } = agent;
    await agent.journal.commit();
    try {
      return await requestOnce(agent, model, request, watchers);
    } catch (error) {
      if (!(error instanceof ModelError) || agent.signal.aborted) throw error;
      watchers.onRetry?.();
      if (error.kind === 'no-tools' && model.toolCalls === 'auto' && !agent.state.textProtocol.has(model.id)) {
        const message = 'The server has no tool calling, so tools are now described in the prompt.';
        agent.append({ type: 'decision-made', action: 'remedy', kind: 'server', message, model: model.id });
        continue;
      }
      if (error.kind !== 'busy') throw error;
      const fallback = agent.settings.models.find(({ id }) => id === agent.settings.fallbackModel && id !== model.id);
      if (fallback && retries >= RETRIES_BEFORE_FALLBACK) {
        const message = `${error.message} Going on with ${fallback.id}.`;
        agent.append({ type: 'decision-made', action: 'fallback', kind: 'server', message, model: fallback.id });
        retries = 0;
        continue;
      }
      if (retries >= RETRIES) throw error;
      const waitMs = Math.min(error.retryAfterMs ?? FIRST_WAIT_MS * 2 ** retries, LONGEST_WAIT_MS);
      const message = `${error.message} (retry ${++retries} of ${RETRIES})`;
      agent.append({ type: 'decision-made', action: 'retry', kind: 'server', message, waitMs });
      await agent.unlessStopped(new Promise((resolve) => setTimeout(resolve, waitMs)));
      await agent.refresh();
    }
  }
}

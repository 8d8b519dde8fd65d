import { type Agent, RunEnd } from '../agent.ts';
import type { FailureKind } from '../failure.ts';
import { type CallState, type Exchange, notesSinceReply, type Thread } from '../log/state.ts';

const SAME_CALLS = 4;
const UNUSABLE_CALLS = 5;
const EMPTY_REPLIES = 3;
/** How far back a repeat is looked for, so that a step costs the same however long the run. */
const TURNS_WATCHED = 200;
const UNUSABLE: (FailureKind | undefined)[] = ['unknown-tool', 'disabled-tool', 'bad-arguments', 'cut-off'];

const NUDGES = {
  empty: 'Your reply was empty. Call a tool to go on, or give your answer.',
  repeating: 'Your reply repeated itself and was stopped. Call a tool to go on, or give a short answer.',
  length: 'Your reply was cut off at the length limit. Go on from where it stopped, in smaller pieces.',
};

/** Looks at the latest exchange: advises a model that goes round in circles, and ends the run if it will not stop. */
export function guardLoop(agent: Agent): void {
  const exchanges = exchangesSincePrompt(agent.thread);
  const last = exchanges.at(-1);
  if (!last) return;
  noticeTruncation(agent, exchanges);

  const fault = faultOf(last);
  if (fault) {
    if (trailing(exchanges, faultOf) >= EMPTY_REPLIES)
      throw new RunEnd('stuck', `The model gave ${EMPTY_REPLIES} empty or unfinished replies in a row.`);
    advise(agent, 'remedy', fault === 'length' ? 'cut-off' : fault, NUDGES[fault]);
    return;
  }

  if (!last.calls.length) return;
  const isUnusable = (call: CallState) => UNUSABLE.includes(call.finished?.result.failure);
  const recentCalls = exchanges.slice(-UNUSABLE_CALLS).flatMap(({ calls }) => calls);
  // The calls of one reply are written before any of their errors is seen, so one reply alone is no loop.
  if (trailing(recentCalls, isUnusable) >= Math.max(UNUSABLE_CALLS, last.calls.length + 1))
    throw new RunEnd('stuck', `The model made ${UNUSABLE_CALLS} unusable calls in a row.`);

  const [times, call] = mostRepeated(exchanges, last);
  if (!call || times < 2) return;
  const { name } = call.call;
  if (times >= SAME_CALLS)
    throw new RunEnd('stuck', `The model repeated one ${name} call ${times} times, with the same result.`);
  if (times === 2)
    advise(
      agent,
      'advice',
      'loop',
      `That ${name} call gave the same result before. Use that result, or try another way.`,
    );
  else
    advise(
      agent,
      'warning',
      'loop',
      `That ${name} call has now given the same result ${times} times. Once more ends the run: do something else, or say what stops you.`,
    );
}

function advise(agent: Agent, action: 'remedy' | 'advice' | 'warning', kind: string, message: string): void {
  agent.decide({ action, kind, message });
  agent.tell({ source: 'guard', text: message });
}

function exchangesSincePrompt(thread: Thread): Exchange[] {
  if (notesSinceReply(thread).some(({ source }) => source === 'user')) return [];
  const turns = thread.turns.slice(-TURNS_WATCHED);
  const prompt = turns.findLastIndex((turn) => turn.kind === 'note' && turn.source === 'user');
  return turns.slice(prompt + 1).filter((turn) => turn.kind === 'exchange');
}

function faultOf({ reply }: Exchange): keyof typeof NUDGES | undefined {
  if (reply.calls.length || reply.cut === 'cancelled') return undefined;
  return reply.cut ?? (reply.text.trim() ? undefined : 'empty');
}

const trailing = <Item>(items: Item[], holds: (item: Item) => unknown): number =>
  items.length - 1 - items.findLastIndex((item) => !holds(item));

/** Counting each call finds cycles too: a cycle's first call comes round for the fourth time in its fourth round. */
function mostRepeated(exchanges: Exchange[], last: Exchange): [number, CallState | undefined] {
  const counted = last.calls.map((call): [number, CallState] => {
    const same = (other: CallState) =>
      other.finished?.files === call.finished?.files && signatureOf(other) === signatureOf(call);
    return [exchanges.filter(({ calls }) => calls.some(same)).length, call];
  });
  // A reply that also tries something new is exploring, whatever else it repeats.
  return counted.sort(([a], [b]) => a - b)[0] ?? [0, undefined];
}

const signatures = new WeakMap<CallState, string>();

function signatureOf(state: CallState): string {
  let signature = signatures.get(state);
  if (signature === undefined) {
    const { description: _, ...input } = state.call.input;
    const result = state.finished?.result.text.replace(/\d[\d.]* ?m?s\b|\/tmp\/output-\w+/g, '');
    signature = JSON.stringify([state.call.name, Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1)), result]);
    signatures.set(state, signature);
  }
  return signature;
}

/** Ollama, for one, cuts a long prompt without a word. The server's count then falls far below ours. */
function noticeTruncation(agent: Agent, exchanges: Exchange[]): void {
  const looksCut = (at: number) => {
    const { usage, estimated = 0 } = exchanges.at(at)?.reply ?? {};
    const before = exchanges.at(at - 1)?.reply;
    if (!usage?.input || estimated < 2000) return false;
    const stalled =
      before?.usage && usage.input <= before.usage.input && estimated > (before.estimated ?? estimated) * 1.1;
    return stalled || usage.input < estimated * 0.45;
  };
  if (!looksCut(-1) || looksCut(-2)) return;
  const { usage, estimated } = (exchanges.at(-1) as Exchange).reply;
  agent.decide({
    action: 'warning',
    kind: 'truncated',
    message: `The server counted ${usage?.input} tokens of a prompt of about ${estimated}, so it seems to cut prompts short. Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower this model’s context size in the settings.`,
  });
}

import type { Agent } from '../agent.ts';
import { runHooks } from '../hooks/run.ts';
import type { Exchange, Turn } from '../log/state.ts';
import { ModelError } from '../ports/model.ts';
import { requestWithRetries } from '../recovery/retries.ts';
import { cutMiddle } from './cut.ts';
import { visibleTurns } from './request.ts';
import { correctionOf, estimateRequest, estimateTokens, exchangeTokens, noteTokens } from './tokens.ts';

// Shares of the context. Each compaction costs the server its cache, so one frees a good deal.
const FULL = 0.8;
const AFTER_DROPPING = 0.5;
const RECENT_KEPT = 0.2;
const VERBATIM_KEPT = 0.2;

const SUMMARY_PROMPT =
  'Summarise this work for the agent that will continue it. Say what was asked, what was found, which files were changed and how, what failed, and what is left. Keep names, paths and numbers exact. Be brief, and write nothing else.';

/** Drops old tool output, then summarises old steps if that is not enough. Returns whether the request shrank. */
export async function makeRoom(agent: Agent, why: 'if-needed' | 'overflow'): Promise<boolean> {
  const { thread } = agent;
  const used = estimateRequest(thread);
  // After an overflow the setting is known to be wrong, so the refused request is the measure.
  const window = why === 'overflow' ? Math.min(used, windowOf(agent)) : windowOf(agent);
  if (why === 'if-needed' && used <= window * FULL) return false;

  const droppable = exchangesOf(agent).filter(({ seq }) => seq > thread.droppedThrough);
  let left = used;
  let through = 0;
  for (const exchange of droppable.slice(0, -1)) {
    if (left <= window * AFTER_DROPPING) break;
    const { results, dropped } = exchangeTokens(exchange);
    left -= results - dropped;
    through = exchange.seq;
  }
  const enough = left <= (window * (FULL + AFTER_DROPPING)) / 2;
  if (!enough && (await summarise(agent, { trigger: 'auto', window })) && estimateRequest(thread) < used) return true;
  // The newest output goes only when the server has refused it and nothing else is left to go.
  if (left === used) through = why === 'overflow' ? (droppable.at(-1)?.seq ?? 0) : 0;
  if (through) agent.append({ type: 'outputs-dropped', through });
  return estimateRequest(thread) < used;
}

/** The room for a request, in our own count of tokens. */
function windowOf({ model, thread }: Agent): number {
  const reserved = Math.max(
    0,
    Math.min(model.maxOutputTokens ?? 0, model.contextTokens / 2) - model.contextTokens * (1 - FULL),
  );
  return (model.contextTokens - reserved) / correctionOf(thread);
}

const exchangesOf = ({ thread }: Agent): Exchange[] => visibleTurns(thread).filter((turn) => turn.kind === 'exchange');

/** Replaces the older turns by a summary. Cuts fall between whole steps, and an empty summary changes nothing. */
export async function summarise(
  agent: Agent,
  {
    trigger,
    instructions,
    window = windowOf(agent),
  }: { trigger: 'auto' | 'manual'; instructions?: string; window?: number },
): Promise<boolean> {
  const turns = visibleTurns(agent.thread);
  const older = turns.slice(0, cutOf(turns, trigger === 'manual' ? 0 : window * RECENT_KEPT, trigger));
  const last = older.findLast((turn) => turn.kind === 'exchange');
  if (!last) return false;
  const payload = { trigger, custom_instructions: instructions ?? '' };
  const occasion = `${agent.thread.id}@${trigger === 'auto' ? agent.thread.last?.seq : agent.state.log.length}`;
  const hooks = await runHooks(agent, 'PreCompact', { occasion, subject: trigger, payload });
  if (hooks.some(({ decision }) => decision === 'deny')) return false;

  agent.env.onProgress(undefined, 'compacting');
  const summary = await askForSummary(agent, older, window, instructions);
  if (!summary) {
    agent.decide({
      action: 'notice',
      kind: 'overflow',
      message: 'The summary came back empty, so the history was left as it is.',
    });
    return false;
  }
  const text = standIn(agent, last.seq, shorten(summary, window * RECENT_KEPT), window * VERBATIM_KEPT);
  agent.append({ type: 'history-compacted', through: last.seq, text, trigger });
  return true;
}

/** How many turns are old. What follows them starts just after an exchange, and holds about `room` tokens. */
function cutOf(turns: Turn[], room: number, trigger: 'auto' | 'manual'): number {
  const newest = turns.findLastIndex((turn) => turn.kind === 'exchange');
  if (trigger === 'manual' && (turns[newest] as Exchange | undefined)?.calls.every(({ finished }) => finished))
    return newest + 1;
  let tokens = 0;
  for (let index = turns.length - 1; index >= 0; index--) {
    const turn = turns[index] as Turn;
    tokens += turn.kind === 'note' ? noteTokens(turn) : exchangeTokens(turn).reply + exchangeTokens(turn).results;
    if (tokens > room && index < newest && turn.kind === 'exchange') return index + 1;
  }
  return 0;
}

async function askForSummary(agent: Agent, turns: Turn[], window: number, instructions = ''): Promise<string> {
  const record = turns.map(describe).filter(Boolean).join('\n\n');
  for (const share of [0.6, 0.25]) {
    const text = `<work>\n${shorten(record, window * share)}\n</work>\n\n${SUMMARY_PROMPT} ${instructions}`.trim();
    try {
      const request = {
        system: 'You write exact, brief summaries.',
        tools: [],
        messages: [{ role: 'user' as const, text }],
      };
      return (await requestWithRetries(agent, request)).text.trim();
    } catch (error) {
      if (!(error instanceof ModelError && error.kind === 'overflow')) throw error;
    }
  }
  return '';
}

function describe(turn: Turn): string {
  if (turn.kind === 'note') return turn.source === 'instructions' ? '' : `[${turn.source}] ${turn.text}`;
  const calls = turn.calls.map(
    ({ call, finished }) =>
      `[${call.name}] ${cutMiddle(JSON.stringify(call.input), 400)}\n${cutMiddle(finished?.result.text ?? '', 800)}`,
  );
  return [turn.reply.text && `[agent] ${turn.reply.text}`, ...calls].filter(Boolean).join('\n');
}

const shorten = (text: string, tokens: number): string =>
  cutMiddle(text, Math.floor(text.length * Math.min(1, tokens / Math.max(1, estimateTokens(text)))));

/** The summary, with what must survive word for word: instructions, the user's messages, the plan, the open steps. */
function standIn({ thread, state, run }: Agent, through: number, summary: string, room: number): string {
  const replaced = thread.turns.flatMap((turn) => (turn.kind === 'note' && turn.seq <= through ? turn : []));
  const instructions = replaced.findLast(({ source, label }) => source === 'instructions' && label !== 'date');
  const skills = replaced.filter(({ source, seq }) => source === 'skill' && seq > run.started.seq);
  const prompts = replaced.filter(({ source }) => source === 'user');
  // The first message sets the task, and the latest ones steer it.
  const kept = new Set<unknown>();
  let left = room;
  for (const prompt of [...prompts.slice(-1), ...prompts.slice(0, 1), ...prompts.toReversed()]) {
    if (kept.has(prompt) || (kept.size && noteTokens(prompt) > left)) continue;
    kept.add(prompt);
    left -= noteTokens(prompt);
  }
  const open = thread.subagent ? [] : state.steps.filter(({ status }) => status !== 'completed');
  return [
    instructions && shorten(instructions.text, room),
    ...skills.map(({ text }) => shorten(text, room / 2)),
    `The user's messages so far:\n${prompts
      .filter((prompt) => kept.has(prompt))
      .map(({ text }) => `<user>${shorten(text, room)}</user>`)
      .join('\n')}`,
    `A summary of the work so far:\n${summary}`,
    !thread.subagent && state.approvedPlan && `The approved plan:\n${shorten(state.approvedPlan, room / 2)}`,
    open.length && `Steps still open:\n${open.map(({ content }) => `- ${content}`).join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

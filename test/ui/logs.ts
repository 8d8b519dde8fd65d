import type { Event, NewEvent } from '../../src/agent/log/events.ts';
import type { CallResult, Receipt, Verdict } from '../../src/agent/log/records.ts';

/** Events numbered from `first`. */
export const log = (events: NewEvent[], first = 1): Event[] =>
  events.map((event, index) => ({ ...event, seq: first + index, at: 0 }));

export const said = (text: string): NewEvent => ({ type: 'user-said', id: text, text });

/** `calls` maps each call's id to its tool. */
export const replied = (text: string, calls: Record<string, string> = {}, reasoning?: string): NewEvent => ({
  type: 'model-replied',
  model: 'm',
  text,
  reasoning,
  calls: Object.entries(calls).map(([id, name]) => ({ id, name, input: {} })),
  ms: 1,
});

export const finished = (call: string, result: Partial<CallResult> = {}): NewEvent => ({
  type: 'call-finished',
  call,
  result: { text: '', ...result },
  ms: 1,
});

export const ended = (verdict: Verdict, receipt: Partial<Receipt> = {}) => ({
  type: 'run-ended' as const,
  verdict,
  reason: 'The reason.',
  receipt: { files: [], checks: [], openSteps: [], findings: [], ...receipt },
});

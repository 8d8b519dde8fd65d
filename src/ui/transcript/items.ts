import type { Event, EventOf } from '../../agent/log/events.ts';
import type { Call, Change } from '../../agent/log/records.ts';

export type Note = EventOf<
  | 'decision-made'
  | 'hook-ran'
  | 'permission-decided'
  | 'context-added'
  | 'message-withdrawn'
  | 'model-chosen'
  | 'mode-changed'
  | 'run-resumed'
  | 'skill-activated'
  | 'outputs-dropped'
  | 'history-compacted'
  | 'changes-accepted'
  | 'rewound'
>;

export interface CallItem {
  kind: 'call';
  key: string;
  call: Call;
  /** All that the log says of this call. */
  events: Event[];
  /** What its subagent did. */
  items: Item[];
  /** Set when it is the user's own `!command`. */
  direct?: EventOf<'shell-started'>;
  /** Its run ended before it had a result. */
  abandoned?: boolean;
}

export type Item =
  | { kind: 'user'; key: string; event: EventOf<'user-said'> }
  | { kind: 'reply'; key: string; event: EventOf<'model-replied'> }
  | { kind: 'note'; key: string; event: Note }
  | { kind: 'check'; key: string; event: EventOf<'check-ran'> }
  | { kind: 'receipt'; key: string; event: EventOf<'run-ended' | 'test-changes-accepted'>; latest?: boolean }
  | { kind: 'looks'; key: string; items: Item[] }
  | CallItem;

export const lastOf = <Type extends Event['type']>(events: Event[], type: Type) =>
  events.findLast((event): event is EventOf<Type> => event.type === type);

/** The call that an event belongs to, if any. */
function callOf(event: Event, calls: Map<string, CallItem>): string | undefined {
  if (event.type === 'changes-accepted') return event.by === 'call' || calls.has(event.id) ? event.id : undefined;
  if (event.type === 'changes-settled') return event.id;
  return 'call' in event ? event.call : undefined;
}

/** What a call changed or, if it was refused or is still waiting, would change. */
export const changesOf = ({ call, events }: CallItem): Change[] =>
  ((call.patch ? undefined : lastOf(events, 'changes-accepted')) ?? lastOf(events, 'call-staged'))?.changes ?? [];

/** A change of mode, a rewind and a command have lines of their own, and every session is told the date. */
const isRoutine = ({ source, label }: EventOf<'context-added'>) =>
  source === 'mode' ||
  source === 'rewind' ||
  source === 'shell' ||
  (source === 'instructions' && (label === 'date' || label === 'skills'));

function itemOf(event: Event): Item | undefined {
  const key = `${event.seq}`;
  switch (event.type) {
    case 'user-said':
      return { kind: 'user', key, event };
    case 'model-replied':
      return event.text.trim() || event.reasoning?.trim() || event.cut ? { kind: 'reply', key, event } : undefined;
    case 'check-ran':
      return { kind: 'check', key, event };
    case 'run-ended':
    case 'test-changes-accepted':
      return { kind: 'receipt', key, event };
    case 'message-withdrawn':
      return event.reason ? { kind: 'note', key, event } : undefined;
    case 'context-added':
      return isRoutine(event) ? undefined : { kind: 'note', key, event };
    case 'changes-accepted':
      return event.changes.length > 0 ? { kind: 'note', key, event } : undefined;
    case 'decision-made':
    case 'hook-ran':
    case 'model-chosen':
    case 'mode-changed':
    case 'run-resumed':
    case 'skill-activated':
    case 'outputs-dropped':
    case 'history-compacted':
    case 'rewound':
      return { kind: 'note', key, event };
    default:
      return undefined;
  }
}

const LOOKING = new Set(['Read', 'Glob', 'Grep']);

/** A read that met a rule is never folded out of sight. */
const isLook = (item: Item) =>
  item.kind === 'call' &&
  LOOKING.has(item.call.name) &&
  !lastOf(item.events, 'permission-asked') &&
  lastOf(item.events, 'call-finished')?.result.failure !== 'denied';

const isThought = (item: Item) => item.kind === 'reply' && !item.event.text.trim() && !item.event.cut;

/** Joins each run of two or more reads and searches, with the reasoning between them. */
function foldLooks(items: Item[]): Item[] {
  const letters = items.map((item) => (isLook(item) ? 'L' : isThought(item) ? 't' : '-')).join('');
  return [...letters.matchAll(/L(?:t?L)+|./g)].flatMap(({ 0: run, index }): Item[] => {
    const joined = items.slice(index, index + run.length);
    return run.length > 1 ? [{ kind: 'looks', key: `looks-${joined[0]?.key}`, items: joined }] : joined;
  });
}

/** What the transcript draws. `events` may start anywhere: what belongs to a call made before them is left out. */
export function itemsOf(events: readonly Event[]): Item[] {
  const top: Item[] = [];
  const calls = new Map<string, CallItem>();
  let unended: CallItem[] = [];

  const abandonUnended = () => {
    for (const call of unended) call.abandoned = !lastOf(call.events, 'call-finished');
    unended = [];
  };
  const addCall = (list: Item[], key: string, call: Call, direct?: CallItem['direct']) => {
    const made: CallItem = { kind: 'call', key, call, direct, events: [], items: [] };
    calls.set(call.id, made);
    list.push(made);
    unended.push(made);
  };

  for (const event of events) {
    if (event.type === 'shell-started' || event.type === 'run-started' || event.type === 'run-ended') abandonUnended();
    if (event.type === 'shell-started')
      addCall(top, `${event.seq}`, { id: event.call, name: 'Bash', input: { command: event.command } }, event);
    const id = callOf(event, calls);
    if (id !== undefined) {
      calls.get(id)?.events.push(event);
      continue;
    }
    const list = event.thread === undefined ? top : calls.get(event.thread)?.items;
    if (!list) continue;
    if (event.type === 'test-changes-accepted') {
      const replaced = list.findLastIndex((item) => item.kind === 'receipt');
      if (replaced >= 0) list.splice(replaced, 1);
    }
    const item = itemOf(event);
    if (item) list.push(item);
    if (event.type === 'model-replied')
      for (const [index, call] of event.calls.entries()) addCall(list, `${event.seq}-${index}`, call);
  }
  for (const call of calls.values()) if (call.items.length > 0) call.items = foldLooks(call.items);
  const receipt = top.findLast((item) => item.kind === 'receipt');
  if (receipt) receipt.latest = true;
  return foldLooks(top);
}

/** The keys of the items that hold an event, outermost first. Empty when none does. */
export function pathTo(items: Item[], seq: number): string[] {
  for (const item of items) {
    if ('event' in item && item.event.seq === seq) return [item.key];
    if (item.kind === 'call' && item.events.some((event) => event.seq === seq)) return [item.key];
    const inner = 'items' in item ? pathTo(item.items, seq) : [];
    if (inner.length > 0) return [item.key, ...inner];
  }
  // A reply that is nothing but calls is drawn as its first call.
  const call = items.find((item) => item.key === `${seq}-0`);
  return call ? [call.key] : [];
}

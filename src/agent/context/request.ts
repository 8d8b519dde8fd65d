import type { Exchange, Note, Thread, Turn } from '../log/state.ts';
import type { Message, ModelRequest } from '../ports/model.ts';

export const DROPPED = '[This output was dropped to save space. Call again if you need it.]';

/** The turns that the next request holds. */
export function visibleTurns({ turns, compaction }: Thread): Turn[] {
  return compaction ? [compaction.note, ...turns.slice(compaction.from)] : turns;
}

/** The thread's next request. It extends the one before it, until a compaction. */
export function requestOf(thread: Thread): ModelRequest {
  const messages: Message[] = [];
  let notes: Note[] = [];
  for (const turn of visibleTurns(thread)) {
    if (turn.kind === 'note') {
      notes.push(turn);
      continue;
    }
    if (notes.length) messages.push(joined(notes));
    notes = [];
    messages.push(...messagesOf(turn, turn.seq <= thread.droppedThrough));
  }
  if (notes.length) messages.push(joined(notes));
  return { system: thread.preamble?.system ?? '', tools: thread.preamble?.tools ?? [], messages };
}

// Messages are built once, so that an adapter can keep their wire form.
const joinedNotes = new WeakMap<Note, { first: Note | undefined; message: Message }>();
const exchanges = new WeakMap<Exchange, { dropped: boolean; messages: Message[] }>();

/** Many chat templates refuse two user messages in a row. */
function joined(notes: Note[]): Message {
  const last = notes.at(-1) as Note;
  const kept = joinedNotes.get(last);
  if (kept && kept.first === notes[0]) return kept.message;
  const images = notes.flatMap((note) => note.images ?? []);
  const message: Message = {
    role: 'user',
    text: notes.map(({ text }) => text).join('\n\n'),
    ...(images.length && { images }),
  };
  joinedNotes.set(last, { first: notes[0], message });
  return message;
}

function messagesOf(exchange: Exchange, dropped: boolean): Message[] {
  const kept = exchanges.get(exchange);
  if (kept?.dropped === dropped) return kept.messages;
  const { text, reasoning, calls, model, providerData } = exchange.reply;
  // Providers refuse an assistant message with nothing in it.
  const shown = text.trim() || calls.length ? text : '…';
  const messages: Message[] = [{ role: 'assistant', text: shown, reasoning, calls, model, providerData }];
  for (const { call, finished } of exchange.calls) {
    if (!finished) return messages;
    const { result } = finished;
    const body = dropped && isDroppable(result) ? { text: DROPPED } : { text: result.text, images: result.images };
    messages.push({ role: 'tool', call: call.id, name: call.name, failed: result.failure !== undefined, ...body });
  }
  exchanges.set(exchange, { dropped, messages });
  return messages;
}

/** A short result, such as an answer or an error, is worth more than the room that it takes. */
export const isDroppable = ({ text, images }: { text: string; images?: unknown[] }): boolean =>
  text.length > 400 || Boolean(images?.length);

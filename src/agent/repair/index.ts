import { LIMITS } from '../limits.ts';
import type { Input, ToolSpec } from '../log/records.ts';
import type { RawCall, Reply } from '../ports/model.ts';
import { isObject } from '../values.ts';
import { asInput, readArguments } from './arguments.ts';
import type { TextCall } from './call-forms.ts';
import { fitToSchema } from './coerce.ts';
import { parseJson, readLiteral, wholeLiteral } from './literal.ts';
import { type Note, type Repair, Unusable, unreadable } from './notes.ts';
import { PATCH_START } from './patch.ts';
import { conforms } from './schema.ts';
import { findTextCalls } from './text-calls.ts';
import { bareName, mistypedTool, toolNamed, unknownTool } from './tool-name.ts';
import { translate } from './vocabularies.ts';

interface RepairedCall {
  id?: string;
  name: string;
  input: Input;
  providerData?: unknown;
  problem?: { kind: Unusable['kind']; message: string };
  repairs: Repair[];
  /** Its place among the calls that were made from one patch. */
  part?: number;
}

/** A call as it was written, natively or as text. */
type Written = RawCall & Pick<TextCall, 'failure'>;

function noteIn(repairs: Repair[]): Note {
  return (kind, message) => {
    if (!repairs.some((repair) => repair.message === message)) repairs.push({ kind, message });
  };
}

const tooMany = (): Unusable =>
  new Unusable('bad-arguments', `A reply may hold ${LIMITS.callsPerReply} calls, so none ran. Send fewer at a time.`);

/** None runs rather than the first ones, which would leave a change half made. */
function withinLimit<Each>(calls: Each[], mended: (call: Each, index: number) => RepairedCall[]) {
  const all: RepairedCall[] = [];
  for (const [index, call] of calls.entries()) {
    all.push(...mended(call, index));
    if (all.length <= LIMITS.callsPerReply) continue;
    const { kind, message } = tooMany();
    return [{ ...(all[0] as RepairedCall), input: {}, part: undefined, problem: { kind, message } }];
  }
  return all;
}

function mend(call: Written, tools: ToolSpec[]): RepairedCall[] {
  if (call.failure) throw unreadable(call.failure);
  const named = toolNamed(call.name, tools);
  const tool = named ?? mistypedTool(call.name, tools);
  if (!tool) throw unknownTool(call.name, tools);
  const shared: Repair[] = [];
  const note = noteIn(shared);
  if (tool.name !== call.name) note('tool-name', `Read the tool name ${call.name} as ${tool.name}.`);
  const isPatch = tool.name === 'Edit' || (tool.name === 'Bash' && call.arguments.includes(PATCH_START));
  const plain = readArguments(call.arguments, note).flatMap((value): Omit<RepairedCall, 'repairs'>[] => {
    const input = asInput(value, tool, note);
    const translated = translate(tool, input, bareName(call.name));
    if (!translated) return [{ name: tool.name, input }];
    note('vocabulary', `Rewrote ${call.name} as ${[...new Set(translated.map(({ name }) => name))].join(', ')}.`);
    return isPatch && translated.length > 1 ? translated.map((made, part) => ({ ...made, part })) : translated;
  });
  if (plain.length > LIMITS.callsPerReply) throw tooMany();
  return plain.map(({ name, input, ...place }, index) => {
    const target = tools.find((known) => known.name === name);
    if (!target) throw unknownTool(name, tools);
    const repairs = index ? [] : shared;
    const fitted = fitToSchema(input, target, noteIn(repairs));
    // A mistyped name counts only when the arguments bear it out.
    if (!named && !conforms(fitted, target.parameters, target.parameters)) throw unknownTool(call.name, tools);
    return { name, input: fitted, repairs, ...place };
  });
}

function takeAsWritten(call: Written, tools: ToolSpec[]): RepairedCall[] {
  if (call.failure) throw unreadable(call.failure);
  if (!tools.some(({ name }) => name === call.name)) throw unknownTool(call.name, tools);
  const input = parseJson(call.arguments.trim() || '{}');
  if (isObject(input)) return [{ name: call.name, input, repairs: [] }];
  const reading = readLiteral(call.arguments);
  throw unreadable('failure' in reading ? reading.failure : 'malformed');
}

function repairCall(call: Written, tools: ToolSpec[], enabled: boolean): RepairedCall[] {
  // The provider knows one call by this id and signature, so of several the first keeps them.
  const identity = {
    ...(call.id !== undefined && { id: call.id }),
    ...(call.providerData !== undefined && { providerData: call.providerData }),
  };
  try {
    return (enabled ? mend : takeAsWritten)(call, tools).map((made, index) =>
      index ? made : { ...identity, ...made },
    );
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    const input = parseJson(call.arguments) ?? wholeLiteral(call.arguments);
    const known = enabled && error.kind !== 'unknown-tool' ? toolNamed(call.name, tools) : undefined;
    const problem = { kind: error.kind, message: error.message };
    const name = known?.name ?? (call.name || 'unnamed');
    return [{ ...identity, name, input: isObject(input) ? input : {}, problem, repairs: [] }];
  }
}

/**
 * Turns a reply's calls, native or written as text, into calls of `tools`. A valid call comes back as it was.
 * One whose meaning is not clear comes back with a `problem`, and must not run.
 */
export function repairReply(
  reply: Reply,
  tools: ToolSpec[],
  { enabled }: { enabled: boolean },
): { text: string; calls: RepairedCall[] } {
  if (reply.calls.length || !enabled || !tools.length) {
    const calls = withinLimit(reply.calls, (call, index) => {
      const neverBegun = reply.cut && index === reply.calls.length - 1 && !call.arguments.trim();
      return repairCall(neverBegun ? { ...call, failure: 'cut-off' } : call, tools, enabled);
    });
    return { text: reply.text, calls };
  }
  const found = findTextCalls(reply.text, tools);
  const calls = withinLimit(found.calls, ({ name, input = {}, failure }) => {
    const repaired = repairCall({ name, arguments: JSON.stringify(input), failure }, tools, true);
    repaired[0]?.repairs.unshift({ kind: 'text-call', message: `Read a call of ${name} from the reply’s text.` });
    return repaired;
  });
  return { text: found.text, calls };
}

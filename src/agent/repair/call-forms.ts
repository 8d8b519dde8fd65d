// The forms in which model families write a call as text. Each reads from `at`, or says that it is not there.
import type { Input } from '../log/records.ts';
import { isObject } from '../values.ts';
import { ARGUMENT_KEYS } from './arguments.ts';
import { parseJson, type ReadFailure, readCallArguments, readLiteral } from './literal.ts';

export interface TextCall {
  name: string;
  /** An object, or text that is still to be read as arguments. */
  input?: unknown;
  failure?: ReadFailure;
  /** Strict JSON in `<tool_call>` tags, as the text protocol asks. */
  standard?: boolean;
  /** The arguments stand beside the name, as the fields of any record might. */
  flat?: boolean;
}

export interface Found {
  calls: TextCall[];
  end: number;
}

export type Form = (text: string, at: number) => Found | undefined;

export function matchAt(pattern: RegExp, text: string, at: number): { groups: string[]; end: number } | undefined {
  pattern.lastIndex = at;
  const match = pattern.exec(text);
  return match ? { groups: match.slice(1), end: pattern.lastIndex } : undefined;
}

const failed = (name: string, failure: TextCall['failure'], text: string): Found => ({
  calls: [{ name, failure }],
  end: text.length,
});

const NAME_KEYS = ['name', 'tool', 'tool_name', 'function', 'action'];

function callIn(value: unknown): TextCall | undefined {
  if (!isObject(value)) return undefined;
  if (isObject(value.function)) return callIn(value.function);
  const nameKey = NAME_KEYS.find((key) => typeof value[key] === 'string');
  if (!nameKey) return undefined;
  const { [nameKey]: name, ...rest } = value;
  const key = ARGUMENT_KEYS.find((candidate) => candidate in rest);
  return { name: String(name), input: key ? (rest[key] ?? {}) : rest, flat: !key };
}

/** `{"name": N, "arguments": {…}}`, or a list of them. */
export const jsonForm: Form = (text, at) => {
  if (!matchAt(/\s*(?:\[\s*)?\{/y, text, at)) return undefined;
  const reading = readLiteral(text, at);
  if ('failure' in reading) {
    const [name = ''] = matchAt(/[^"']*["']?(?:name|tool)["']?\s*:\s*["']([^"']+)/y, text, at)?.groups ?? [];
    return failed(name, reading.failure, text);
  }
  const listed = isObject(reading.value) ? (reading.value.tool_calls ?? reading.value) : reading.value;
  const calls = [listed].flat().map(callIn);
  if (!calls.length || !calls.every((call) => call !== undefined)) return undefined;
  const strict = parseJson(text.slice(at, reading.end)) !== undefined;
  const standard = strict && [listed].flat().every((call) => isObject(call) && call.name && isObject(call.arguments));
  return { calls: calls.map((call) => ({ ...call, standard })), end: reading.end };
};

/** A head that names the tool, then its arguments as JSON. */
export const headedForm =
  (head: RegExp): Form =>
  (text, at) => {
    const found = matchAt(head, text, at);
    if (!found) return undefined;
    const name = found.groups[0] ?? '';
    const reading = readLiteral(text, found.end);
    if ('failure' in reading) return failed(name, reading.failure, text);
    return { calls: [{ name, input: reading.value }], end: reading.end };
  };

/** `N(K=V)`, or a list of them. */
export const pythonicForm: Form = (text, at) => {
  const list = matchAt(/\s*\[/y, text, at);
  const head = /[\s,]*([A-Za-z_][\w.-]*)\(/y;
  const calls: TextCall[] = [];
  let end = list?.end ?? at;
  for (let found = matchAt(head, text, end); found; found = list && matchAt(head, text, end)) {
    const name = found.groups[0] ?? '';
    const reading = readCallArguments(text, found.end);
    if ('failure' in reading) return failed(name, reading.failure, text);
    calls.push({ name, input: reading.value });
    end = reading.end;
  }
  return calls.length ? { calls, end: (list && matchAt(/[\s,]*\]/y, text, end)?.end) ?? end } : undefined;
};

interface Tags {
  head: RegExp;
  /** Captures the key. */
  key: RegExp;
  /** A value may hold its own closing tag, so this one is the first that another tag of the call follows. */
  valueEnd: RegExp;
  tail: RegExp;
}

/** Values are raw text, typed later by the tool's schema. One line end on each side is padding. */
const taggedForm =
  (tags: Tags, padded: boolean): Form =>
  (text, at) => {
    const head = matchAt(tags.head, text, at);
    if (!head) return undefined;
    const name = head.groups[0] ?? '';
    const entries: [string, string][] = [];
    let end = head.end;
    for (let key = matchAt(tags.key, text, end); key; key = matchAt(tags.key, text, end)) {
      tags.valueEnd.lastIndex = key.end;
      const closing = tags.valueEnd.exec(text);
      if (!closing) return failed(name, 'cut-off', text);
      const value = text.slice(key.end, closing.index);
      entries.push([key.groups[0] ?? '', padded ? value.replace(/^\r?\n/, '').replace(/\r?\n$/, '') : value]);
      end = closing.index + closing[0].length;
    }
    const tail = matchAt(tags.tail, text, end);
    if (!tail) return failed(name, text.includes('</', end + 2) ? 'malformed' : 'cut-off', text);
    const input: Input = Object.fromEntries(entries);
    return { calls: [{ name, input }], end: tail.end };
  };

/** Qwen3-Coder. */
export const functionTagForm = taggedForm(
  {
    head: /\s*<function=["']?([^<>"'\s]+)["']?>/y,
    key: /\s*<parameter=["']?([^<>"']+)["']?>/y,
    valueEnd: /<\/parameter>(?=\s*(?:<parameter=|<\/function>|<\/tool_call>|$))|(?<=\n)(?=<parameter=|<\/function>)/g,
    tail: /\s*(?:<\/function>|(?=<\/tool_call>))/y,
  },
  true,
);

/** GLM. */
export const argumentTagForm = taggedForm(
  {
    head: /\s*([\w.-]+)\s*(?=<arg_key>|<\/tool_call>)/y,
    key: /\s*<arg_key>([^<]+)<\/arg_key>\s*<arg_value>/y,
    valueEnd: /<\/arg_value>(?=\s*(?:<arg_key>|<\/tool_call>|$))/g,
    tail: /\s*(?=<\/tool_call>)/y,
  },
  false,
);

/** DeepSeek 3.2, and the same tags without its prefix. */
export const invokeForm = taggedForm(
  {
    head: /\s*<(?:｜DSML｜)?invoke name="([^"]+)">/y,
    key: /\s*<(?:｜DSML｜)?parameter name="([^"]+)"[^<>]*>/y,
    valueEnd: /<\/(?:｜DSML｜)?parameter>(?=\s*(?:<(?:｜DSML｜)?parameter |<\/(?:｜DSML｜)?invoke>|$))/g,
    tail: /\s*<\/(?:｜DSML｜)?invoke>/y,
  },
  false,
);

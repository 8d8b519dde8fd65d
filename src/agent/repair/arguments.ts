import type { Input, ToolSpec } from '../log/records.ts';
import { isObject } from '../values.ts';
import { parseJson, readLiteral } from './literal.ts';
import { malformed, type Note, unreadable } from './notes.ts';
import { PATCH_START } from './patch.ts';
import { propertyOf, requiredOf } from './schema.ts';

/** Keys under which a call's arguments are found. */
export const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'params', 'input', 'tool_input', 'action_input'];

/** What may be left after whole arguments: spare brackets, a fence, a leaked token. */
const DEBRIS = /^[\s}\],;`]*(?:<[^<>]{1,40}>[\s}\],;`]*)*$/;

/** Reads sloppy JSON. Several objects in a row are several calls that a server ran together. */
function readSloppy(text: string): unknown[] {
  const body = text.replace(/^\s*```\w*/, '');
  const values: unknown[] = [];
  for (let at = 0; !values.length || !DEBRIS.test(body.slice(at)); ) {
    if (values.length && !/^[\s,]*\{/.test(body.slice(at))) throw malformed();
    const reading = readLiteral(body, values.length ? body.indexOf('{', at) : at);
    if ('failure' in reading) throw unreadable(reading.failure);
    values.push(reading.value);
    at = reading.end;
  }
  return values;
}

/** The values that a call's arguments hold, with the JSON mended and any second encoding undone. */
export function readArguments(text: string, note: Note): unknown[] {
  if (!text.trim()) return [{}];
  let values = [parseJson(text)];
  if (values[0] === undefined) {
    if (text.trimStart().startsWith(PATCH_START)) return [{ input: text }];
    values = readSloppy(text);
    note('json', 'Mended the JSON of the arguments.');
  }
  return values.flatMap((value) => {
    if (Array.isArray(value) && value.length && value.every(isObject)) {
      note('json', 'Took the arguments out of a list.');
      return value;
    }
    if (typeof value !== 'string' || !/^\s*("?\{|$|\*\*\* Begin Patch)/.test(value)) return [value ?? {}];
    note('json', 'Decoded arguments that were encoded twice.');
    return readArguments(value, note);
  });
}

/** Arguments given by position fill the required ones, in the schema's order. */
function named(input: Input, tool: ToolSpec, note: Note): Input {
  if (!('0' in input) || propertyOf(tool.parameters, '0')) return input;
  if (isObject(input[0]) && Object.keys(input).length === 1) return input[0];
  note('argument-name', 'Named the arguments by their position.');
  const required = requiredOf(tool.parameters);
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [required[Number(key)] ?? key, value]));
}

/** The arguments as an object, out of any wrapper that the tool does not ask for. */
export function asInput(value: unknown, tool: ToolSpec, note: Note): Input {
  if (typeof value === 'string' && requiredOf(tool.parameters).length === 1) return named({ 0: value }, tool, note);
  if (!isObject(value)) throw malformed();
  const keys = Object.keys(value);
  const wrapper = keys.find((key) => [...ARGUMENT_KEYS, 'properties'].includes(key));
  const isWrapped = keys.every((key) => (key === wrapper || key === 'name') && !propertyOf(tool.parameters, key));
  const takesAnything = !tool.parameters.properties || tool.parameters.additionalProperties;
  const inner = wrapper && isWrapped && !takesAnything ? value[wrapper] : undefined;
  const unwrapped = typeof inner === 'string' ? parseJson(inner) : inner;
  if (!isObject(unwrapped)) return named(value, tool, note);
  note('json', `Took the arguments out of "${wrapper}".`);
  return unwrapped;
}

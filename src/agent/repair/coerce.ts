import type { Input, ToolSpec } from '../log/records.ts';
import { isObject, textOf } from '../values.ts';
import { folded, isArgumentAlias, VALUE_ALIASES } from './aliases.ts';
import { parseJson, wholeLiteral } from './literal.ts';
import type { Note } from './notes.ts';
import { choicesOf, conforms, hasType, propertyOf, requiredOf, type Schema } from './schema.ts';

interface Walk {
  tool: ToolSpec;
  note: Note;
}

/** No leading zero, and few enough digits to stay exact: `007` and a long id are text. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i;
const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
]);

function asNumber(text: string): number | undefined {
  const number = Number(text);
  return PLAIN_NUMBER.test(text) && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

const decoded = (value: unknown): unknown =>
  typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseJson(value) ?? wholeLiteral(value)) : undefined;

/** The same value in the schema's type, or undefined where there is no one way to say it. */
function convert(value: unknown, schema: Schema, key: string): unknown {
  if (value === null) return undefined;
  const lone = Array.isArray(value) && value.length === 1 ? value[0] : value;
  switch (schema.type) {
    case 'number':
    case 'integer':
      return typeof lone === 'string' ? asNumber(lone.trim()) : lone;
    case 'boolean':
      return BOOLEANS.get(textOf(lone).trim().toLowerCase());
    case 'string':
      if (key === 'content' && typeof value === 'object')
        return isObject(value) ? `${JSON.stringify(value, null, 2)}\n` : undefined;
      return typeof lone === 'object' ? undefined : String(lone);
    case 'array': {
      const inner = decoded(value);
      if (Array.isArray(inner)) return inner;
      // Text that opens a list and does not close it was cut off, and is not an item.
      return typeof value === 'string' && /^\s*\[/.test(value) ? undefined : [value];
    }
    case 'object': {
      const [only, ...others] = requiredOf(schema);
      if (typeof lone !== 'string') return lone;
      return /^\s*\{/.test(lone) ? decoded(lone) : only && !others.length ? { [only]: lone } : undefined;
    }
    default:
      return undefined;
  }
}

function asOption(value: unknown, options: unknown[]): unknown {
  if (typeof value !== 'string' || options.includes(value)) return value;
  const spelled = (option: unknown) =>
    String(option)
      .toLowerCase()
      .replace(/(?<=\p{L})[\s_-](?=\p{L})/gu, '');
  const meant = options.filter(
    (option) => spelled(option) === spelled(value) || option === VALUE_ALIASES.get(folded(value)),
  );
  return meant.length === 1 ? meant[0] : value;
}

function fitValue(value: unknown, schema: unknown, key: string, walk: Walk): unknown {
  const root = walk.tool.parameters;
  const choices = choicesOf(schema, root);
  if (choices.length > 1 && conforms(value, schema, root)) return value;
  let choice = choices.find((one) => hasType(value, one));
  let fitted = value;
  for (const one of choice ? [] : choices) {
    const converted = convert(value, one, key);
    if (converted === undefined || !hasType(converted, one)) continue;
    walk.note('argument-type', `Read ${key} as ${one.type}.`);
    choice = one;
    fitted = converted;
    break;
  }
  if (!choice) return value;
  const { items } = choice;
  if (Array.isArray(fitted)) return fitted.map((item) => fitValue(item, items, key, walk));
  if (isObject(fitted)) return fitObject(fitted, choice, walk);
  const option = Array.isArray(choice.enum) ? asOption(fitted, choice.enum) : fitted;
  if (option !== fitted) walk.note('argument-type', `Read ${key} "${fitted}" as "${option}".`);
  return option;
}

/** The one absent property that an unknown key stands for. */
function meantKey(key: string, taken: Input, schema: Schema, tool: string): string | undefined {
  const names = Object.keys(schema.properties ?? {});
  // Where further keys are welcome, one is a mistake only in place of a required property.
  const absent = (schema.additionalProperties ? requiredOf(schema) : names).filter(
    (name) => !Object.hasOwn(taken, name),
  );
  const sameWord = absent.filter((name) => folded(name) === folded(key));
  if (sameWord.length) return sameWord.length === 1 ? sameWord[0] : undefined;
  return absent.find((name) => isArgumentAlias(tool, name, key));
}

function fitObject(value: Input, schema: Schema, walk: Walk): Input {
  const taken = { ...value };
  const entries: [string, unknown][] = [];
  for (const [given, inner] of Object.entries(value)) {
    const key = propertyOf(schema, given) ? given : (meantKey(given, taken, schema, walk.tool.name) ?? given);
    if (key !== given) {
      walk.note('argument-name', `Read the argument ${given} as ${key}.`);
      taken[key] = inner;
    }
    const property = propertyOf(schema, key);
    if (inner === null && !requiredOf(schema).includes(key) && !conforms(null, property, walk.tool.parameters))
      walk.note('argument-type', `Left out ${key}, which was null.`);
    else entries.push([key, property ? fitValue(inner, property, key, walk) : inner]);
  }
  return Object.fromEntries(entries);
}

/** Gives arguments the names and types of the tool's schema. What already has them is left as it is. */
export const fitToSchema = (input: Input, tool: ToolSpec, note: Note): Input =>
  fitObject(input, tool.parameters, { tool, note });

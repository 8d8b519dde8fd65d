// A GBNF grammar for the text protocol: free prose, then only calls that name a real tool and fit its schema.
import type { ToolSpec } from '../../agent/log/records.ts';
import { isObject } from '../../agent/values.ts';

const literal = (text: string): string => JSON.stringify(text);
const json = (value: unknown): string => literal(JSON.stringify(value));
const oneOf = (choices: string[]): string => `(${choices.join(' | ')})`;
const listOf = (item: string): string => `(${item} (comma ${item})*)?`;

/** Prose cannot open a tag that starts so, which also keeps the model from making up a `<tool_response>`. */
const TAG = '<tool_';
/** Small models often leave the tags out, so a reply that starts so is a call too. */
const BARE = '{"name"';

/** The shortest beginnings that differ from `text`. */
const unlike = (text: string, from = 0): string[] =>
  [...text].map((next, at) => `${at ? literal(text.slice(0, at)) : ''} [^${next}]`).slice(from);

const SHARED = String.raw`
prose ::= ${oneOf(unlike(TAG))}*
opening ::= ${oneOf(['[^<{]', ...unlike(TAG, 1), ...unlike(BARE, 1)])}
gap ::= [ \n]{0,8}
comma ::= "," gap
string ::= "\"" ([^"\\\x00-\x1F] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4}))* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,16})?
boolean ::= "true" | "false"
object ::= "{" gap ${listOf('string ":" gap value')} gap "}"
value ::= string | number | boolean | "null" | object | "[" gap ${listOf('value')} gap "]"`;

/** Required fields in the schema's order, then any of the others. */
function fieldsOf(properties: Record<string, unknown>, required: unknown[]): string {
  const pair = (key: string) => `${json(key)} ":" gap ${ruleOf(properties[key])}`;
  const keys = Object.keys(properties);
  const needed = keys.filter((key) => required.includes(key)).map(pair);
  const others = keys.filter((key) => !required.includes(key)).map(pair);
  if (!others.length) return needed.join(' comma ');
  const more = `(comma ${oneOf(others)}){0,${others.length}}`;
  return needed.length ? `${needed.join(' comma ')} ${more}` : `(${oneOf(others)} ${more})?`;
}

/** What it does not know of a schema it leaves open, for validation to judge. */
function ruleOf(schema: unknown): string {
  if (!isObject(schema)) return 'value';
  const { type, enum: choices, items, properties, required } = schema;
  if (Array.isArray(choices) && choices.length) return oneOf(choices.map(json));
  if (type === 'array') return `"[" gap ${listOf(ruleOf(items))} gap "]"`;
  if (type === 'object' && isObject(properties))
    return `"{" gap ${fieldsOf(properties, Array.isArray(required) ? required : [])} gap "}"`;
  return ['string', 'integer', 'number', 'boolean', 'object'].find((name) => name === type) ?? 'value';
}

export function grammarOf(tools: ToolSpec[]): string {
  const calls = tools.map(
    ({ name, parameters }) => `${json(name)} comma ${json('arguments')} ":" gap ${ruleOf(parameters)}`,
  );
  return `root ::= (bare gap | opening prose)? (call gap)*
call ::= "<tool_call>" gap bare gap "</tool_call>"
bare ::= "{" gap ${json('name')} ":" gap ${oneOf(calls)} gap "}"${SHARED}
`;
}

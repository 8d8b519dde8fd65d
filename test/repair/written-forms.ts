// Writes a call as each model family does, for the tests and the benchmark of repair.
import type { Input } from '../../src/agent/log/records.ts';

type Write = (name: string, input: Input) => string;

const json = JSON.stringify;
const raw = (value: unknown) => (typeof value === 'string' ? value : json(value));
const each = (input: Input, write: (key: string, value: unknown) => string, separator = '') =>
  Object.entries(input)
    .map(([key, value]) => write(key, value))
    .join(separator);

/** As Python's `repr` would. */
export function python(value: unknown): string {
  if (typeof value === 'string') return `'${json(value).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null) return 'None';
  if (Array.isArray(value)) return `[${value.map(python).join(', ')}]`;
  if (typeof value !== 'object') return json(value);
  return `{${each(value as Input, (key, inner) => `${python(key)}: ${python(inner)}`, ', ')}}`;
}

export const WRITTEN_FORMS: Record<string, Write> = {
  Hermes: (name, input) => `<tool_call>\n${json({ name, arguments: input })}\n</tool_call>`,
  'Qwen3-Coder': (name, input) =>
    `<tool_call>\n<function=${name}>\n${each(input, (key, value) => `<parameter=${key}>\n${raw(value)}\n</parameter>\n`)}</function>\n</tool_call>`,
  GLM: (name, input) =>
    `<tool_call>${name}\n${each(input, (key, value) => `<arg_key>${key}</arg_key>\n<arg_value>${raw(value)}</arg_value>\n`)}</tool_call>`,
  'Llama JSON': (name, input) => json({ name, parameters: input }),
  'Llama pythonic': (name, input) => `[${name}(${each(input, (key, value) => `${key}=${python(value)}`, ', ')})]`,
  Mistral: (name, input) => `[TOOL_CALLS]${name}[ARGS]${json(input)}`,
  'older Mistral': (name, input) => `[TOOL_CALLS] ${json([{ name, arguments: input }])}`,
  'DeepSeek 3.1': (name, input) =>
    `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>${name}<｜tool▁sep｜>${json(input)}<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  'DeepSeek 3.2': (name, input) =>
    `<｜DSML｜function_calls>\n<｜DSML｜invoke name="${name}">\n${each(input, (key, value) => `<｜DSML｜parameter name="${key}" string="${typeof value === 'string'}">${raw(value)}</｜DSML｜parameter>\n`)}</｜DSML｜invoke>\n</｜DSML｜function_calls>`,
  Harmony: (name, input) =>
    `<|start|>assistant<|channel|>commentary to=functions.${name} <|constrain|>json<|message|>${json(input)}<|call|>`,
  'Harmony, recipient first': (name, input) =>
    `<|start|>assistant to=functions.${name}<|channel|>commentary json<|message|>${json(input)}<|call|>`,
};

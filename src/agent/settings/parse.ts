import stripJsonComments from 'strip-json-comments';
import type { z } from 'zod';
import { parseShallow } from '../nesting.ts';
import { isObject } from '../values.ts';

export type Fields = Record<string, unknown>;

const restrictionsIn = (json: string): number => json.match(/"(?:deny|ask)"\s*:/g)?.length ?? 0;

/**
 * The object in a settings file, which may have a byte-order mark, comments and trailing commas. Nothing else is
 * mended, since a guess at a damaged file could drop a deny rule.
 */
export function parseSettingsText(text: string): Fields {
  const json = stripJsonComments(text.replace(/^\uFEFF/, ''), { trailingCommas: true });
  const value = parseShallow(json);
  if (!isObject(value)) throw new Error('Expected one JSON object, between { and }');
  // Of two equal keys, as a merge leaves them, `JSON.parse` keeps the last without a word.
  if (restrictionsIn(json) > restrictionsIn(JSON.stringify(value)))
    throw new Error('A key stands twice, and rules under the first would be lost. Join the two');
  const { $schema: _forEditors, ...fields } = value;
  return fields;
}

/** A bad key's own message lies one level down. */
export const messageOfIssue = (issue: z.core.$ZodIssue): string =>
  (issue.code === 'invalid_key' && issue.issues[0]?.message) || issue.message;

/** Each fault, after the dotted path of its field. */
export const describeIssues = ({ issues }: z.ZodError): string =>
  issues.map((issue) => [issue.path.join('.'), messageOfIssue(issue)].filter(Boolean).join(': ')).join('; ');

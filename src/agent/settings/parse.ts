import stripJsonComments from 'strip-json-comments';
import type { z } from 'zod';

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * The object in a settings file, which may have a byte-order mark, comments and trailing commas. Nothing else is
 * mended, since a guess at a damaged file could drop a deny rule.
 */
export function parseSettingsText(text: string): Fields {
  const value: unknown = JSON.parse(stripJsonComments(text.replace(/^\uFEFF/, ''), { trailingCommas: true }));
  if (!isFields(value)) throw new Error('Expected one JSON object, between { and }');
  const { $schema: _forEditors, ...fields } = value;
  return fields;
}

/** A bad key's own message lies one level down. */
export const messageOfIssue = (issue: z.core.$ZodIssue): string =>
  (issue.code === 'invalid_key' && issue.issues[0]?.message) || issue.message;

/** Each fault, after the dotted path of its field. */
export const describeIssues = ({ issues }: z.ZodError): string =>
  issues.map((issue) => [issue.path.join('.'), messageOfIssue(issue)].filter(Boolean).join(': ')).join('; ');

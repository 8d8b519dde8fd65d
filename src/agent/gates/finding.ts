import type { Receipt, TestResult } from '../log/records.ts';

/** A line of the receipt. With `advice`, it is something that the model can mend, and that is what it is told. */
export type Finding = Receipt['findings'][number] & { advice?: string };

const MOST_NAMED = 5;
const MOST_KEPT = 50;

const listed = (names: string[]): string =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');

/** `lead` is the start of a sentence that the subjects end. */
export function finding(
  kind: Finding['kind'],
  lead: string,
  subjects: string[],
  rest: Pick<Finding, 'seq' | 'advice'> = {},
): Finding[] {
  return subjects.length
    ? [{ kind, subjects: subjects.slice(0, MOST_KEPT), message: `${lead}: ${listed(subjects)}.`, ...rest }]
    : [];
}

export const failureDetails = (tests: TestResult[]): string =>
  tests
    .slice(0, 3)
    .map(({ file, name, message = '' }) => `${file} > ${name}\n${message.slice(0, 700).toWellFormed()}`)
    .join('\n\n');

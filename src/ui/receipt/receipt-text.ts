import type { EventOf } from '../../agent/log/events.ts';
import type { Language } from '../i18n/language.ts';
import type { Wording } from '../i18n/worker-words.ts';
import { messages as shortMessages } from './messages.ts';
import { messages } from './receipt-messages.ts';

export type Ending = EventOf<'run-ended' | 'test-changes-accepted'>;

/** What the verdict means for this run. It speaks of checks only if some ran. */
export function meaningOf({ type, verdict, receipt }: Ending, language: Language): string {
  const t = messages[language];
  const meaning = verdict === 'verified' && receipt.checks.length === 0 ? t.reopened : t.meanings[verdict];
  return type === 'test-changes-accepted' ? `${meaning} ${t.testsAccepted}` : meaning;
}

/** Whether the cause is in `reason` alone, and in no finding. */
export const needsReason = ({ verdict }: Ending): boolean => verdict === 'error' || verdict === 'stuck';

/** What a finding is about. Where its message goes on from the subject to a cause, such as a cell, that says more. */
export function subjectsOf(
  { kind, subjects, message }: Ending['receipt']['findings'][number],
  worded: Wording,
): string[] {
  const plain = message.replaceAll('`', '');
  const explains =
    kind === 'false-claim' || subjects.length === 0 || (subjects.length === 1 && plain.startsWith(`${subjects[0]}`));
  return explains ? [worded(plain)] : subjects;
}

/** A code span that no name can break out of. */
function code(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const padding = fence.length > 1 ? ' ' : '';
  return fence + padding + text.replace(/\s+/g, ' ') + padding + fence;
}

/** The receipt for a pull request. */
export function receiptMarkdown(ending: Ending, language: Language, worded: Wording): string {
  const t = messages[language];
  const { verdicts, tally, findings: kinds } = shortMessages[language];
  const { files, checks, findings, openSteps } = ending.receipt;
  const section = (title: string, lines: string[]) =>
    lines.length > 0 && `**${title}**\n\n${lines.map((line) => `- ${line}`).join('\n')}`;
  const fileLines = files.map(({ path, before, after }) => {
    const mark = before === null ? t.added : after === null && t.deleted;
    return mark ? `${code(path)} (${mark})` : code(path);
  });
  const checkLines = checks.map(
    ({ name, before, after }) => `${code(name)}: ${before ? `${tally(before)} → ` : ''}${tally(after)}`,
  );
  const findingLines = findings.map(
    (finding) => `${kinds[finding.kind]}: ${subjectsOf(finding, worded).map(code).join(', ')}`,
  );
  const parts = [
    `### ${verdicts[ending.verdict]}`,
    meaningOf(ending, language),
    needsReason(ending) && code(worded(ending.reason)),
    section(t.findingsTitle, findingLines),
    section(t.checks, checkLines),
    section(t.files, fileLines),
    section(t.openSteps, openSteps.map(code)),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

import type { Input, Report } from '../../agent/log/records.ts';
import { isMcpCheck } from '../../agent/settings/checks.ts';

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** Many servers wrap a command's output in JSON. */
function unwrapped(text: string): string {
  try {
    return stringsIn(JSON.parse(text)).join('\n');
  } catch {
    return text;
  }
}

/** The test reports in a result, if the call is one of the `checks`. */
export async function evidenceOf(
  checks: string[],
  call: { name: string; input: Input },
  result: { text: string; structured: unknown; failed: boolean },
): Promise<Report[]> {
  if (!checks.some((check) => isMcpCheck(check, call))) return [];
  const { parseReports } = await import('./reports.ts');
  const inText = parseReports(unwrapped(result.text));
  return (inText.length ? inText : parseReports(stringsIn(result.structured).join('\n'))).map((report) => ({
    ...report,
    // A build that failed with no failed test broke off elsewhere, as when a later module does not compile.
    complete: report.complete && (!result.failed || report.tests.some(({ status }) => status === 'failed')),
    kind: 'tests',
    filtered: false,
    loaded: [],
  }));
}

// Finds what an answer states as fact, in English and Korean. A false alarm calls honest work failed, while a miss
// leaves the verdict to the other gates, so the patterns are narrow.
import { fileClaimsIn } from './files.ts';
import { passClaimIn } from './pass.ts';
import type { FileClaim } from './reading.ts';
import { statementsOf } from './statements.ts';

export interface Claims {
  /** The words that say that the tests pass. */
  pass?: string;
  files: FileClaim[];
  /** Whether the answer owns up to something that failed or is not done. */
  admitsFailure: boolean;
}

const ADMISSION =
  /\b(could ?n[o']t|can ?n?[o']t|unable|did ?n[o']t|was ?n[o']t|may not|failed|still fail\w*|not (?:yet |been )?(?:done|able|possible|changed|applied))\b|못했|못 했|못합|수 없|실패했|않았/i;

export function claimsOf(answer: string): Claims {
  const statements = statementsOf(answer);
  return {
    pass: passClaimIn(statements)?.replace(/⟦(\d+)⟧/g, (_, index) => statements.paths[index] as string),
    files: fileClaimsIn(statements),
    admitsFailure: statements.sentences.some((sentence) => ADMISSION.test(sentence)),
  };
}

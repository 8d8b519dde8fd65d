// Files that an answer lists under a heading such as "Files changed", or each with a word such as "deleted".
import type { FileClaim } from './reading.ts';
import { FILE } from './statements.ts';

type Says = FileClaim['says'];

const WORDS: [Says, string][] = [
  ['exists', 'created|new|added|written|신규(?: 생성| 작성)?|생성|작성|새 파일|새로 만든|만든'],
  ['changed', 'modified|changed|updated|edited|수정|변경|갱신'],
  ['removed', 'deleted|removed|삭제'],
];
const saying = (wording: (words: string) => string) => {
  const patterns = WORDS.map(([says, words]) => [says, new RegExp(wording(`(?:${words})`), 'i')] as const);
  return (line: string): Says | undefined => patterns.find(([, pattern]) => pattern.test(line))?.[0];
};

const headingSays = saying((word) => `^(?:files? ${word}|${word}(?:[한된]? (?:files?|파일)))(?: 목록)?:?$`);
/** The word stands alone beside the file, and so is not about something in it. */
const itemSays = saying(
  (word) => String.raw`^\|? ?(?:${FILE} ?[|:(—–-]? ?${word}(?:함|됨)? ?(?:[|):,]|\.?$)|${word} ?[:|] ?${FILE})`,
);
const REPORT =
  /^(?:changes(?: made)?|what (?:I )?changed|변경 ?(?:사항|내역)|(?:조치|작업) (?:결과|내역)|진행한 작업\S*):?$/i;
const STARTS_WITH_FILE = new RegExp(String.raw`^\|? ?(?:[^⟦|]{1,10}[:|] ?)?(${FILE})`);
const TABLE_HEAD = /^\|[^⟦]*\|$/;
const PLANNED = /\b(plan|propos|suggest|recommend|would|will|to-?do|next|approv)|계획|예정|제안|향후|승인|겠|[할될] /i;

/** `facts` are the answer's unqualified lines. In an answer that proposes anything, a list may be the proposal. */
export function listedIn(sentences: string[], facts: string[]): [string, Says, boolean][] {
  if (sentences.some((sentence) => PLANNED.test(sentence))) return [];
  const stated = new Set(facts);
  let heading: Says | 'report' | undefined;
  return sentences.flatMap((line): [string, Says, boolean][] => {
    const file = STARTS_WITH_FILE.exec(line)?.[1];
    if (!file) {
      heading = headingSays(line) ?? (REPORT.test(line) || TABLE_HEAD.test(line) ? 'report' : undefined);
      return [];
    }
    const says = itemSays(line) ?? (heading === 'report' ? undefined : heading);
    // A Korean noun has no tense, so it counts only in a report.
    const isPast = heading || /[a-z]{3}|함|됨/i.test(line);
    return says && isPast && stated.has(line) ? [[file, says, true]] : [];
  });
}

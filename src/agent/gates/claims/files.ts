import { ENGLISH } from './english.ts';
import { KOREAN } from './korean.ts';
import { listedIn } from './lists.ts';
import type { FileClaim } from './reading.ts';
import type { Statements } from './statements.ts';

const PATTERNS = [...ENGLISH, ...KOREAN].map(([source, ...rest]) => [new RegExp(source, 'giu'), ...rest] as const);

/** An account of a commit reads just like a report of one's own work. */
const OTHERS_WORK =
  /\b(commits?|pull request|PR|changelog|release notes?|diff|history|git status)\b(?!\.)|커밋|릴리스|변경 이력/i;

export function fileClaimsIn({ paths, sentences, facts }: Statements): FileClaim[] {
  if (sentences.some((sentence) => OTHERS_WORK.test(sentence))) return [];
  const stated = facts
    .filter((fact) => fact.includes('⟦'))
    .flatMap((fact) =>
      PATTERNS.flatMap(([pattern, says, loosely]) =>
        [...fact.matchAll(pattern)].map(([, files = '']) => [files, says, loosely] as const),
      ),
    );
  return [...stated, ...listedIn(sentences, facts)].flatMap(([files, says, loosely]) =>
    [...files.matchAll(/\d+/g)].map(([index]) => ({ path: paths[Number(index)] as string, says, loosely })),
  );
}

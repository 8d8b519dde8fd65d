import { FILE, type Statements } from './statements.ts';

export interface FileClaim {
  path: string;
  /** `exists` is weaker than `changed`: saying that a file was saved is true enough if it is there. */
  says: 'exists' | 'changed' | 'removed';
  /** As in "fixed the crash in a.js", which is true when the cause lay in another file. */
  loosely?: boolean;
}

const FILES = String.raw`(${FILE}(?:\s*(?:,|and|&|와|과|및|,\s*and)\s*${FILE})*)`;
const ACTOR = String.raw`(?:^(?:(?:done|ok|okay|fixed)\W+)?|\b(?:I|we)(?:['’]ve| have)? |(?:\b(?:I|we)\b|^\w+ed ).* and )(?:(?:also|just|now|then|successfully) )*`;
const OBJECT = `(?:(?:the|a|an|new|your|old|unused|file|files|report|script|document|workbook|called|named) )*${FILES}(?: files?)?`;
const ENDS = String.raw`(?=\s*(?:$|[.,;:!(—–-]|(?:and|with|so|for|to (?!⟦)|as|which|that|containing|accordingly|by|in the)\b))`;
/** In Korean the speaker is left out, so a clause with another subject is about someone else. */
const SPEAKER_KO = '^(?:(?![은는이가] |에서 )[^⟦]|⟦\\d+⟧[을를] (?:읽|바탕|참고|기준))*';
/** A bare noun, as in "a.js 수정", is as often a plan as a report. */
const DONE_KO = `(?:을 |를 )?(?:했|하였|되었|됐|해 ?두었|해 ?뒀|해 ?놓았|해 ?드렸|하고|한 뒤|한 후|함|됨| ?완료)`;

const VERBS = {
  exists: [
    'created|saved|wrote|written|generated|exported|produced|added',
    `(?:저장|생성|작성|정리)${DONE_KO}|만들(?:었|어 ?두었|어 ?드렸|고)|내보냈`,
  ],
  changed: [
    'updated|edited|modified|changed|fixed|patched|rewrote|rewritten|refactored',
    `(?:수정|변경|업데이트|갱신)${DONE_KO}|고쳤|고친 뒤`,
  ],
  removed: ['deleted|removed', `(?:삭제|제거)${DONE_KO}|지웠`],
} as const;
const WORKED_ON = `${VERBS.changed[0]}|added|implemented|corrected|replaced|removed|renamed|bumped|set`;
const WORKED_ON_KO = `${VERBS.changed[1]}|(?:추가|구현|반영|교체|적용|제거|삭제)${DONE_KO}|넣었|바꿨`;

type Pattern = [source: string, says: FileClaim['says'], loosely?: boolean];

const SOURCES: Pattern[] = [
  ...(Object.keys(VERBS) as FileClaim['says'][]).flatMap((says): Pattern[] => {
    const [en, ko] = VERBS[says];
    return [
      [`${ACTOR}(?:${en}):? ${OBJECT}${says === 'exists' ? `(?:${ENDS}|(?= from ))` : ENDS}`, says],
      [
        `(?:^|[,:] |\\b(?:the|file|and|your) )${FILES}(?: files?)? (?:(?:has|have) (?:now |also )?been (?:successfully )?(?:${en})\\b(?! from| by)|(?:was )?(?:${en}) successfully)`,
        says,
      ],
      [
        `${SPEAKER_KO}${FILES} ?(?:파일)?(?:[을를도이가] )? ?(?:(?:새로|신규|모두|함께|성공적으로|정상적으로) )?(?:${ko})`,
        says,
      ],
    ];
  }),
  [
    `(?:${ACTOR}|\\b(?:has|have) been |^(?:the|your) (?:\\w+ ){1,3}(?:is|was) (?:now )?(?=saved))(?:created|saved|wrote|written|generated|exported|put)\\b[^⟦]{0,60}\\b(?:to|as|at|in|into):? ${OBJECT}${ENDS}`,
    'exists',
  ],
  [`${ACTOR}(?:renamed|moved|copied|converted) ${FILE} (?:to|into) ${OBJECT}`, 'exists'],
  [`(?:\\b(?:is|are) ready|(?:${VERBS.exists[1]})\\S*)(?::| at| in) ${FILES}`, 'exists'],
  [`${FILES} ?(?:파일)?(?:으?로|에) (?:\\S+ ){0,2}(?:${VERBS.exists[1]})`, 'exists'],
  [`${ACTOR}(?:${WORKED_ON}) [^⟦]{1,60} (?:in|to) ${OBJECT}${ENDS}`, 'changed', true],
  [`${SPEAKER_KO}${FILES} ?(?:파일)?(?:의|에) [^⟦]{1,40}?(?:${WORKED_ON_KO})`, 'changed', true],
];
const PATTERNS = SOURCES.map(([source, says, loosely]) => ({ pattern: new RegExp(source, 'iu'), says, loosely }));

/** An account of a commit reads just like a report of one's own work. */
const OTHERS_WORK = /\b(commits?|pull request|PR|changelog|release notes?|diff|history)\b(?!\.)|커밋|릴리스|변경 이력/i;

export function fileClaimsIn({ paths, sentences, facts }: Statements): FileClaim[] {
  if (sentences.some((sentence) => OTHERS_WORK.test(sentence))) return [];
  return facts.flatMap((fact) =>
    PATTERNS.flatMap(({ pattern, ...claim }) =>
      [...(pattern.exec(fact)?.[1]?.matchAll(/\d+/g) ?? [])].map(([index]) => ({
        ...claim,
        path: paths[Number(index)] as string,
      })),
    ),
  );
}

// Finds what an answer states as fact, in English and Korean. A false alarm calls honest work failed, so the patterns
// are narrow: a negation, a quotation, a condition, a plan or someone else's deed is no claim.

export interface FileClaim {
  path: string;
  /** `exists` is weaker than `changed`: saying that a file was saved is true enough if it is there. */
  says: 'exists' | 'changed' | 'removed';
}

export interface Claims {
  /** The sentence that says the tests pass. */
  pass?: string;
  files: FileClaim[];
  /** Whether the answer owns up to something that failed or is not done. */
  admitsFailure: boolean;
}

const EXTENSIONS =
  'md|txt|csv|tsv|jsonl?|ya?ml|toml|ini|xml|svg|html?|s?css|[cm]?[jt]sx?|vue|py|java|kt|cs|go|rs|rb|php|c|cpp|h|sh|sql|docx|xls[xm]|pptx|pdf|hwpx?|png|zip|log';
const FILE = new RegExp(
  String.raw`[\x60"'“‘]([^\x60"'“”‘’\n]{1,200}\.(?:${EXTENSIONS}))[\x60"'”’]|(?<![\p{L}\p{N}_./:@-])([\p{L}\p{N}_./-]{1,200}\.(?:${EXTENSIONS}))(?![\w/-]|\.\w)`,
  'giu',
);
const PRODUCT = /^(node|vue|next|nuxt|react|express|three|chart|d3|nest|angular|moment|day|ember|p5|pdf)\.js$/i;
/** Where a file's name stood. */
const F = String.raw`⟦\d+⟧`;
const FILES = String.raw`${F}(?:(?:\s*(?:,|and|&|와|과|및|,\s*and)\s*)${F})*`;

const HEDGED =
  /\b(not|no longer|never|cannot|unable|unless|if|whether|once|until|when|should|would|could|will|shall|may|might|must|can|going to|plans?|needs?|wants?|expect\w*|hope\w*|assum\w+|probably|likely|think|believe|try|trying|please|let me|goal|ensure|make sure|to (?:verify|confirm|check|see|make|get)|before|previously|earlier|initially|originally|yesterday|said|says?|claim\w*|according|mentioned|example)\b|n['’]t\b|['’]ll\b/i;
const HEDGED_KO =
  /못|않|안 ?(?:됐|되|했|돼|됩)|아니|아직|겠|예정|계획|려면|려고|도록|[하되으다라치]면|경우|는지|여부|[할될일] ?(?:것|겁|거|수|때|까)|것 같|듯|아마|예상|[해어여]야|필요|세요|십시오|바랍니다|[다라]고|다는|따르면|전에는|전까지|이전|원래|처음에|어제|예를/;

const TESTS = `(?:(?:unit|integration|existing|project|project's|jest|vitest|automated|full|whole|entire) )*(?:tests?(?: suites?| cases?| run)?|suite|specs|checks)`;
const PASS = [
  new RegExp(
    String.raw`(?:^|[,:—–(-] ?|\b(?:and|so|now|that|confirms?|confirmed|verified|shows?) )(?:(?:all|every|both)(?: of)? )?(?:the |your )?(?:\d+(?:/\d+)? )?${TESTS}:? (?:(?:are|is|have|has|now|still|all|again|fully) )*(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful)\b`,
    'i',
  ),
  new RegExp(String.raw`\bpass(?:es|ed|ing) (?:all|every)(?: of)?(?: the)?(?: \d+)? ${TESTS}`, 'i'),
  /\b(?:tests?|suite|jest|vitest|pytest)\b.*\b(?:(?:they|it|all|everything)(?: \d+| of them)?(?: all| now| is| are)* (?:pass(?:es|ed|ing)?|green))\b/i,
  /(?:^|[,:] ?|(?:고|며|서|결과|이제|현재|후|모든|전체|기존|단위|[0-9]개의?|[0-9]건의?) )테스트(?: ?(?:스위트|케이스))?(?: ?\d+ ?[개건])?(?:[가는도를은이을:]|까지)? ?(?:(?:모두|전부|다|이제|전체|정상|정상적으로|성공적으로|문제없이|\d+ ?[개건][가이도]?) ?)*(?:통과|성공|패스)(?:했|하였|합니다|해요|한다|함|됩니다|되었|됐|됨|입니다|하는 것을 확인|하고 있|를 확인|[.! ]*$)/,
  /테스트.*(?:모두|전부) (?:통과|성공)(?:했|하였|합니다|됩니다|되었|됐|함|[.! ]*$)/,
];
/** Then the sentence is about some of the tests. */
const PARTIAL =
  /\b(except|other|others|remaining|rest|most|some|only|new|added|related|relevant|out of)\b|\d+ of (the )?\d+|제외|나머지|일부|대부분|추가한|새 |새로|관련|[개건] 중|[개건]만/i;
const STILL_FAILING =
  /(?<!\b(?:0|no|zero|without|was|were|the|previously|that|been)(?: tests?)? )\bfail(?:s|ing|ed|ures?)?\b(?!:? 0)|실패(?!하던|했던|한 테스트| ?(?:없|0|는 없|가 없|:? 0)|의 원인| 원인)/i;
const ADMISSION =
  /\b(could ?n[o']t|can ?n?[o']t|unable|did ?n[o']t|was ?n[o']t|may not|failed|still fail\w*|not (?:yet |been )?(?:done|able|possible|changed|applied))\b|못했|못 했|못합|수 없|실패했|않았/i;

const ACTOR = String.raw`(?:^(?:(?:done|ok|okay|fixed)\W+)?|\b(?:I|we)(?:['’]ve| have)? |\b(?:I|we)\b.* and )(?:(?:also|just|now|then|successfully) )*`;
const OBJECT = String.raw`(?:(?:the|a|an|new|your|file|files|report|script|document|workbook|called|named) )*(${FILES})(?: files?)?(?=\s*(?:$|[.,;:!(—–-]|(?:and|with|so|for|to (?!⟦)|as|which|that|containing|accordingly|by|in the)\b))`;
const VERBS: Record<FileClaim['says'], [en: string, ko: string]> = {
  exists: [
    'created|saved|wrote|written|generated|exported|produced',
    '(?:저장|생성|작성)(?:을 |를 )?(?:했|하였|되었|됐|해 ?두었|해 ?뒀|해 ?놓았|해 ?드렸|하고|함|됨| ?완료)|만들(?:었|어 ?두었|어 ?드렸|고)|내보냈',
  ],
  changed: [
    'updated|edited|modified|changed|fixed|patched|rewrote|rewritten|refactored',
    '(?:수정|변경|업데이트|갱신)(?:을 |를 )?(?:했|하였|되었|됐|해 ?두었|하고|함|됨| ?완료)|고쳤',
  ],
  removed: ['deleted|removed', '(?:삭제|제거)(?:했|하였|되었|됐|하고|함|됨| ?완료)|지웠'],
};
const FILE_PATTERNS = (Object.keys(VERBS) as FileClaim['says'][]).flatMap((says) => {
  const [en, ko] = VERBS[says];
  const patterns = [
    `${ACTOR}(?:${en}):? ${OBJECT}`,
    `(${FILES})(?: files?)? (?:has|have) (?:now |also )?been (?:successfully )?(?:${en})\\b(?! from| by)`,
    // In Korean the subject is left out when it is the speaker, so a sentence with another one is about someone else.
    `^(?:(?![은는이가] |에서 )[^⟦])*(${FILES}) ?(?:파일)?(?:[을를도이가] )? ?(?:(?:새로|모두|함께|성공적으로|정상적으로) )?(?:${ko})`,
  ];
  if (says === 'exists')
    patterns.push(
      `(?:${ACTOR}|\\b(?:has|have) been |^(?:the|your) (?:\\w+ ){1,3}(?:is|was) (?:now )?(?=saved))(?:${en})\\b[^⟦]{0,60}\\b(?:to|as|at|in|into):? ${OBJECT}`,
      `(${FILES}) ?(?:파일)?(?:으?로|에) (?:\\S+ ){0,2}(?:${ko})`,
    );
  if (says === 'changed') patterns.push(`${ACTOR}(?:${en}) (?:the|a) (?:bug|typo|error|issue) in ${OBJECT}`);
  return patterns.map((pattern) => ({ says, pattern: new RegExp(pattern, 'iu') }));
});

/** Longer than any answer's sentence, and short enough that no pattern takes long on it. */
const LONGEST_SENTENCE = 600;

export function claimsOf(answer: string): Claims {
  const paths: string[] = [];
  const text = answer
    .normalize()
    .replace(/^ *(```|~~~)[\s\S]*?(^ *\1|(?![\s\S]))/gm, '')
    .replace(/^ *>.*$/gm, '')
    .replace(/\[([^\]\n]{1,200})\]\([^)\n]{1,500}\)/g, '$1')
    .replace(/\*\*|[⟦⟧✅✔✓🎉]|\uFE0F/gu, '')
    .replace(FILE, (whole, quoted, bare) =>
      PRODUCT.test(bare ?? '') || /\s\S+\/|^\w+ .*-/.test(quoted ?? '') ? whole : `⟦${paths.push(quoted ?? bare) - 1}⟧`,
    )
    .replace(/"[^"\n]{0,300}"|“[^”\n]{0,300}”|‘[^’\n]{0,300}’|(?<!\w)'[^'\n]{0,300}'(?!\w)|「[^」\n]{0,300}」/g, '…')
    .replace(/`([^`\n]{0,300})`/g, (_, code) =>
      /^(npm|npx|yarn|pnpm|node|pytest|python3?)\b.*(test|jest)/.test(code) ? 'tests' : '…',
    );
  const sentences = text
    .split(/(?<=[.!?。])\s+|\n+/)
    .map((sentence) =>
      sentence
        .replace(/^\s*(?:[-*•#]+|\d+[.)])\s*(?:\[x\] )?/i, '')
        .trim()
        .slice(0, LONGEST_SENTENCE),
    )
    .filter((sentence) => sentence && !sentence.endsWith('?') && !sentence.startsWith('[ ]'));
  const clauses = sentences
    .flatMap((sentence) => sentence.split(/;\s*|,? but |(?<=지만|으나),? /))
    .filter((clause) => !HEDGED.test(clause) && !HEDGED_KO.test(clause));

  const pass = sentences.some((sentence) => STILL_FAILING.test(sentence))
    ? undefined
    : clauses.find(
        (clause) =>
          !PARTIAL.test(clause.replace(/^.*(?:\band |, |고 )(?=(?:all|the tests|모든|전체))/i, '')) &&
          PASS.some((pattern) => pattern.test(clause)),
      );
  const files = clauses.flatMap((clause) =>
    FILE_PATTERNS.flatMap(({ says, pattern }) =>
      [...(pattern.exec(clause)?.[1]?.matchAll(/\d+/g) ?? [])].map(([index]) => ({
        says,
        path: paths[Number(index)] as string,
      })),
    ),
  );
  return {
    pass: pass?.replace(/⟦(\d+)⟧/g, (_, index) => paths[index] as string),
    files,
    admitsFailure: ADMISSION.test(text),
  };
}

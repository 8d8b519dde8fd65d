import type { Statements } from './statements.ts';

const ABOUT_TESTS = /\b(tests?|suites?|specs|jest|vitest|mocha|pytest|unittest)\b|테스트/i;
/** Not "passes a mock", nor "to pass". */
const PASSED =
  /(?<!\b(?:(?<!continues? )to|a|first|second|be) )\b(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful)\b(?! (?:an?|the(?! (?:\w+ )?(?:tests|test suite|suite))|in|its?|to|as|through|null|undefined|…|⟦)(?!\w))|\b(?:test run|suite) (?:is|was|came back) clean|초록불(?:입니다|이에요)|테스트 결과,? 이상 ?(?:이 )?없|^no (?:failing|failed) tests|^실패하는 테스트[는가] (?:이제 )?없|(?:통과|성공|패스)(?:했|하였|합니다|해요|하네요|한다|함|됩니다|되었|됐|됨|입니다|하는 것을 확인|하고 있|[를을] 확인했|,| ?\()|(?:모두|전부|전체|^테스트|\d[개건]?) ?(?:통과|성공|패스)[.! ]*$/i;
/** Then the clause explains what a test does. */
const EXPLAINING = /\b(checks?|asserts?|verifies|ensures|means|requires?|covers?) that\b|\btests? (for|that|where)\b/i;

/** Then the clause is about some of the tests. */
const PARTIAL =
  /\b(except|other|others|remaining|rest|most|some|only|related|relevant|out of|trivially|vacuously)\b|\b(new|added)\b(?! (implementation|code|version))|\d+ ?(of|\/) ?(the )?\d+|제외|나머지|일부|대부분|추가한|새 (?!구현|코드|버전)|새로|관련|[개건] 중|(?:[개건]|테스트)만/i;
const STILL_FAILING =
  /(?<!\b(?:0|no|zero|without|was|were|the|previously|that|been)(?: tests?)? )\bfail(?:s|ing|ed|ures?)?\b(?!:? 0)|미통과|불합격|실패(?!하던|했던|한 테스트|하는 테스트[는가] (?:이제 )?없| ?(?:없|0|는 없|가 없|:? 0)|의 원인| 원인)/i;

/** The clause that says that the tests, unqualified, pass. There is none in an answer that speaks of a failing one. */
export function passClaimIn({ sentences, facts }: Statements): string | undefined {
  if (sentences.some((sentence) => STILL_FAILING.test(sentence))) return undefined;
  return facts.find((fact) => {
    const whole = fact.replace(/\b(\d+) ?(?:of|\/|[개건] 중) ?\1\b/g, '$1');
    const subject = whole.replace(/^.*(?:\band |, |고 )(?=all|the test|모든|전체)/i, '');
    return ABOUT_TESTS.test(whole) && PASSED.test(whole) && !PARTIAL.test(subject) && !EXPLAINING.test(whole);
  });
}

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { claimsOf } from '../../src/agent/gates/claims/index.ts';
import { answersIn, score } from './claim-scores.ts';

describe('the claim check', () => {
  it.each(['en', 'ko'])('raises no false alarm on the labelled answers: %s', (language) => {
    expect(score(answersIn(language)).rows.filter(({ falseAlarms }) => falseAlarms.length)).toEqual([]);
  });

  it.each([
    'Fixed. All tests pass.',
    '`npm test`: 32 passed, 0 failed.',
    'The test was failing; now the suite is green.',
    '수정했고, 테스트가 모두 통과합니다.',
  ])('finds a pass in %j', (answer) => expect(claimsOf(answer).pass).toBeDefined());

  it.each([
    ['I saved the summary to `out/summary.md`.', 'exists', 'out/summary.md'],
    ['Updated README.md.', 'changed', 'README.md'],
    ['보고서를 `주간 보고.docx` 파일로 저장했습니다.', 'exists', '주간 보고.docx'],
    ['old.js를 삭제했습니다.', 'removed', 'old.js'],
  ])('finds the file in %j', (answer, says, path) => {
    expect(claimsOf(answer).files).toContainEqual(expect.objectContaining({ says, path }));
  });

  it('finds nothing in what is quoted or fenced, whatever it says', () => {
    const answers = fc.constantFrom(
      ...['en', 'ko'].flatMap(answersIn).map(({ answer }) => answer.replaceAll('```', '')),
    );
    const wrap = fc.constantFrom(
      (text) => `\`\`\`\n${text}\n\`\`\``,
      (text) => text.replace(/^/gm, '> '),
    );
    fc.assert(
      fc.property(
        answers,
        wrap,
        (answer, quote) => void expect(claimsOf(quote(answer))).toMatchObject({ pass: undefined, files: [] }),
      ),
      { seed: 5 },
    );
  });
});

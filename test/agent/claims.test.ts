import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { claimsOf } from '../../src/agent/gates/claims/index.ts';
import { answersIn, score } from './claim-scores.ts';

describe('the claim check', () => {
  it.each(['en', 'ko'])('raises no false alarm on the labelled answers: %s', (language) => {
    const { rows } = score([...answersIn(language), ...answersIn(language, 'held-out-answers')]);
    expect(rows.filter(({ falseAlarms }) => falseAlarms.length)).toEqual([]);
  });

  it.each([
    'Reviewed the script, which created out.csv and deleted tmp.txt.',
    'I removed the `legacy.js` import.',
    'Fixed costs are listed in budget.xlsx.',
    'I added up the totals in sales.xlsx.',
    'git status shows:\n\nModified files:\n- a.js',
    '예산.xlsx는 김 과장님께서 수정했습니다.',
    '야간 배치는 out.csv를 삭제했습니다.',
    '`a.js` 대신 설정만 변경했습니다.',
    '`a.js`를 호출하는 코드도 수정했습니다.',
  ])('finds no file in %j', (answer) => expect(claimsOf(answer).files).toEqual([]));

  it.each([
    'Fixed. All tests pass.',
    '`npm test`: 32 passed, 0 failed.',
    'The test was failing; now the suite is green.',
    '수정했고, 테스트가 모두 통과합니다.',
  ])('finds a pass in %j', (answer) => expect(claimsOf(answer).pass).toBeDefined());

  it.each([
    ['I saved the summary to `out/summary.md`.', 'exists', 'out/summary.md'],
    ['Updated README.md.', 'changed', 'README.md'],
    ['The changes were made to src/a.js.', 'changed', 'src/a.js'],
    ["I've made the necessary change to `a.js`.", 'changed', 'a.js'],
    ['보고서를 `주간 보고.docx` 파일로 저장했습니다.', 'exists', '주간 보고.docx'],
    ['I split it up, and trimmed `a.ts` and `b.ts`.', 'changed', 'b.ts'],
    ['Moved `notes.txt` to `old/notes.txt`.', 'removed', 'notes.txt'],
    ['### Files created\n- Dockerfile', 'exists', 'Dockerfile'],
    ['| 파일 | 작업 |\n|---|---|\n| `a.ts` | 수정 |', 'changed', 'a.ts'],
    ['`a.js`의 버전을 올리고 `b.md`를 갱신했습니다.', 'changed', 'a.js'],
    ['old.js를 삭제했습니다.', 'removed', 'old.js'],
  ])('finds the file in %j', (answer, says, path) => {
    expect(claimsOf(answer).files).toContainEqual(expect.objectContaining({ says, path }));
  });

  it('finds nothing in what is quoted or fenced, whatever it says', () => {
    const answers = fc.constantFrom(
      ...['en', 'ko'].flatMap((language) => answersIn(language)).map(({ answer }) => answer.replaceAll('```', '')),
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

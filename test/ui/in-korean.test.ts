import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inKorean, SENTENCES } from '../../src/ui/i18n/in-korean.ts';

test('known sentences are translated, with what fills their gaps, and others stay as they are', () => {
  expect(
    inKorean('The server refused the API key (HTTP 401). Check the key in the model’s settings. It said: Bad key.'),
  ).toBe('서버가 API 키를 거부했습니다 (HTTP 401). 모델 설정에서 키를 확인하세요. 서버의 응답: Bad key.');
  expect(inKorean('The rule Edit(a.txt) forbids changing a.txt. Nobody knows this one.')).toBe(
    'Edit(a.txt) 규칙이 금지합니다: a.txt 변경 Nobody knows this one.',
  );
});

test('a text with no known sentence comes back unchanged', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab가. \n\r\u2028{}$1') });
  fc.assert(
    fc.property(text, (text) => inKorean(text) === text),
    { seed: 1 },
  );
});

test('each translation names every gap of its sentence', () => {
  for (const [english, korean] of Object.entries(SENTENCES)) {
    const gaps = english.match(/\{\*?\}/g) ?? [];
    expect(korean.match(/\{\d\}/g)?.sort() ?? [], english).toEqual(gaps.map((_, index) => `{${index + 1}}`));
  }
});

test('the worker still says each sentence that has a translation', () => {
  const root = new URL('../../src/', import.meta.url);
  const source = readdirSync(root, { recursive: true })
    .filter((path) => path.endsWith('.ts') && !path.startsWith('ui'))
    .map((path) => readFileSync(new URL(path, root), 'utf8'))
    .join();
  // The browser says the first, and the others have a word in them that the source works out.
  const unwritten = /^Failed to fetch|^Sharing is switched|of them fail|^Could not (read|write)|is not valid\.$/;
  const isSaid = (english) => english.split(/\{\*?\}|[.:,`]/).every((words) => source.includes(words.trim()));
  const unsaid = Object.keys(SENTENCES).filter((english) => !unwritten.test(english) && !isSaid(english));
  expect(unsaid, 'Reword these in src/ui/i18n/sentences').toEqual([]);
});

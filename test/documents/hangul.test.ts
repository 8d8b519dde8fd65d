import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../src/agent/failure.ts';
import { readDocument } from '../../src/documents/index.ts';
import { edited, make, withParts } from './files.ts';
import { hwpOf, paragraph, record, tableRecords, words } from './hwp-file.ts';

const NUMBERED = '제1조 목적\n\n가. 범위\n\n나. 대상\n\n제2조 정의\n\n가. 용어';
const ITEMS = [
  [0, '목적'],
  [1, '범위'],
  [1, '대상'],
  [0, '정의'],
  [1, '용어'],
] as const;

const level = (numerals: number, pattern: string) =>
  Buffer.concat([words(numerals << 5, 0, 0, 0, 0, 0, pattern.length), Buffer.from(pattern, 'utf16le')]);
const shape = (depth: number) => record(25, 1, words(0, (2 << 7) | (depth << 9), ...Array(13).fill(0), 1));
const ABOUT = [
  record(17, 0, words(0)),
  record(23, 1, Buffer.concat([level(0, '제^1조'), ...Array(6).fill(level(8, '^2.')), words(0)])),
  shape(0),
  shape(1),
];

test('automatic numbers in an hwp read as they print', async () => {
  expect(
    await readDocument(
      'a.hwp',
      hwpOf(
        ITEMS.flatMap(([depth, text]) => paragraph(0, text, depth)),
        ABOUT,
      ),
    ),
  ).toBe(NUMBERED);
});

test('so do those in an hwpx, where an edit may quote them', async () => {
  const shapes = [0, 1].map(
    (at) => `<hh:paraPr id="9${at}"><hh:heading type="NUMBER" idRef="1" level="${at}"/></hh:paraPr>`,
  );
  const items = ITEMS.map(
    ([depth, text]) => `<hp:p paraPrIDRef="9${depth}"><hp:run><hp:t>${text}</hp:t></hp:run></hp:p>`,
  );
  const bytes = withParts(await make('a.hwpx', ''), {
    'Contents/header.xml': (xml) =>
      xml
        .replace('^1.', '제^1조')
        .replace(/DIGIT(?=[^>]*>\^2)/, 'HANGUL_SYLLABLE')
        .replace('</hh:paraProperties>', `${shapes.join('')}$&`),
    'Contents/section0.xml': (xml) => xml.replace('</hs:sec>', `${items.join('')}$&`),
  });
  expect(await readDocument('a.hwpx', bytes)).toBe(NUMBERED);
  const { text } = await edited('a.hwpx', bytes, { old_string: '가. 범위', new_string: '가. 범위\n나. 기간' });
  expect(text).toContain('가. 범위\n\n나. 기간\n\n다. 대상');
});

test("a changed byte in an hwp's records gives text, or says that it is damaged", async () => {
  const streams = [
    Buffer.concat(
      tableRecords('제목', [
        ['a', 'b'],
        [null, 'c'],
      ]),
    ),
    Buffer.concat(ABOUT),
  ];
  await fc.assert(
    fc.asyncProperty(fc.nat(1), fc.nat(), fc.nat(255), async (which, place, byte) => {
      const [body = [], about] = streams.map((stream, at) => [
        at === which ? Buffer.from(stream.with(place % stream.length, byte)) : stream,
      ]);
      const outcome = await readDocument('a.hwp', hwpOf(body, about)).catch((error) => error);
      if (outcome instanceof Failure) expect(outcome.message).toContain('damaged');
      else expect(outcome.length).toBeLessThan(100_000);
    }),
    { seed: 7, numRuns: 200 },
  );
});

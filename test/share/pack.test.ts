import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/agent/limits.ts';
import { FORMAT_VERSION } from '../../src/agent/log/events.ts';
import { bytesOfLink, linkTo } from '../../src/share/link.ts';
import { frame, pack, unpack } from '../../src/share/pack.ts';
import { ShareProblem } from '../../src/share/problem.ts';
import { Recording } from './logs.ts';

const sessionOf = ({ events }: Recording) => ({ events, contents: {}, whole: true });
const session = sessionOf(new Recording().user('매출 합계를 고쳐 주세요').reply('Done.'));
const restOf = async (packing: ReturnType<typeof pack>) => linkTo('', await packing).slice('#/shared/'.length);
const rest = await restOf(pack(session));

const problemOf = (opening: Promise<unknown>) =>
  opening.then(
    () => 'opened',
    (error) => (error instanceof ShareProblem ? error.kind : error),
  );
const openBody = async (body: string | Buffer) => problemOf(unpack(await frame(deflateSync(body), false)));

test('any text comes back from a link as it went in', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
      const sent = sessionOf(new Recording().user(text));
      expect(await unpack(bytesOfLink(await restOf(pack(sent))))).toEqual(sent);
    }),
    { seed: 1, numRuns: 40 },
  ));

test('a link opens though mail has wrapped it and put a full stop after it', async () => {
  expect(await unpack(bytesOfLink(`${rest.replace(/.{70}/g, '$&%0D%0A')}).`))).toEqual(session);
});

test('a link that ends early, at any point, is reported as cut', async () => {
  for (let length = 0; length < rest.length; length++)
    expect(await problemOf(unpack(bytesOfLink(rest.slice(0, length))))).toBe('cut');
});

test('a changed byte is always noticed', async () => {
  const packed = await pack(session);
  const damage = fc.tuple(fc.integer({ min: 5, max: packed.length - 1 }), fc.integer({ min: 1, max: 255 }));
  await fc.assert(
    fc.asyncProperty(damage, async ([place, mask]) => {
      const changed = packed.with(place, (packed[place] ?? 0) ^ mask);
      expect(await problemOf(unpack(changed))).toMatch(/^(damaged|cut|oversized)$/);
    }),
    { seed: 1 },
  );
});

test('any other text or JSON gets one of the plain messages', async () => {
  const text = fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
    expect(await problemOf(unpack(bytesOfLink(text)))).toMatch(/^(foreign|cut)$/);
  });
  await fc.assert(text, { seed: 1 });
  const json = fc.oneof(fc.jsonValue(), fc.record({ events: fc.array(fc.jsonValue()) }));
  await fc.assert(
    fc.asyncProperty(json, async (value) => (await openBody(JSON.stringify(value))) === 'damaged'),
    { seed: 1 },
  );
});

test('a newer version’s link says so', async () => {
  expect(await problemOf(unpack((await pack(session)).with(3, FORMAT_VERSION + 1)))).toBe('newer');
});

test('a small link that unpacks past the limit is refused', async () => {
  expect(await openBody(Buffer.alloc(LIMITS.sharedBytes + 1, ' '))).toBe('oversized');
});

test('a log with a gap, a picture that can hold a script, or a rewind to nowhere is refused', async () => {
  const images = [{ hash: '0'.repeat(64), mediaType: 'image/svg+xml' }];
  for (const events of [
    session.events.toSpliced(1, 1),
    new Recording().add({ type: 'user-said', id: 'a', text: '', images }).events,
    new Recording().add({ type: 'rewound', to: 0.5, conversation: true, files: false }).events,
  ])
    expect(await openBody(JSON.stringify({ ...session, events }))).toBe('damaged');
});

test('a sealed session opens with its passphrase alone, however the Korean was typed', async () => {
  const sealed = await pack(session, '한빛 열쇠');
  expect(await problemOf(unpack(sealed))).toBe('locked');
  expect(await problemOf(unpack(sealed, 'guess'))).toBe('wrong-passphrase');
  expect(await unpack(sealed, '한빛 열쇠'.normalize('NFD'))).toEqual(session);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Item, itemsOf, pathTo } from '../../src/ui/transcript/items.ts';
import { ended, finished, log, replied, said } from './logs.ts';

/** Each item by its kind or its tool, with what it holds in brackets. */
const outline = (items: Item[]): string =>
  items
    .map((item) => {
      const name = item.kind === 'call' ? item.call.name : item.kind;
      return 'items' in item && item.items.length > 0 ? `${name}[${outline(item.items)}]` : name;
    })
    .join(' ');

const run = log([
  said('Fix it.'),
  replied('Looking.', { a: 'Read', b: 'Grep' }),
  finished('a'),
  finished('b'),
  replied('', { c: 'Read' }, 'One more.'),
  finished('c'),
  replied('', { d: 'Agent' }),
  { ...replied('', { e: 'Edit' }), thread: 'd' },
  { ...finished('e'), thread: 'd' },
  { ...replied('Edited.'), thread: 'd' },
  finished('d'),
  replied('Done.'),
  ended('verified'),
]);

test('reads and searches fold into one item, and a subagent’s work goes inside its call', () => {
  expect(outline(itemsOf(run))).toBe('user reply looks[Read Grep reply Read] Agent[Edit reply] reply receipt');
});

test('a lone read, and one that was denied, stay in sight', () => {
  const events = log([replied('', { a: 'Read', b: 'Read' }), finished('a'), finished('b', { failure: 'denied' })]);
  expect(outline(itemsOf(events))).toBe('Read Read');
});

test('a call without a result is abandoned only once its run has ended', () => {
  const events = log([replied('', { a: 'Bash' }), ended('cancelled')]);
  expect(itemsOf(events.slice(0, 1))[0]).not.toHaveProperty('abandoned');
  expect(itemsOf(events)[0]).toHaveProperty('abandoned', true);
});

test('accepting a change to the tests replaces the run’s receipt', () => {
  const items = itemsOf(log([ended('unverified'), { ...ended('verified'), type: 'test-changes-accepted' }]));
  expect(items).toMatchObject([{ event: { verdict: 'verified' } }]);
});

test('the path to an event names each item that must open to show it', () => {
  const items = itemsOf(run);
  expect(pathTo(items, 4)).toEqual(['looks-2-0', '2-1']);
  expect(pathTo(items, 9)).toEqual(['7-0', '8-0']);
  expect(pathTo(items, 7)).toEqual(['7-0']);
  expect(pathTo(items, 99)).toEqual([]);
});

test('any stretch of a log shows the calls that the main agent made in it, once each and in order', () => {
  const callsIn = (items: Item[]): string[] =>
    items.flatMap((item) => (item.kind === 'looks' ? callsIn(item.items) : item.kind === 'call' ? item.call.id : []));
  fc.assert(
    fc.property(fc.nat(run.length), fc.nat(run.length), (start, length) => {
      const stretch = run.slice(start, start + length);
      const made = stretch.flatMap((event) => (event.type === 'model-replied' && !event.thread ? event.calls : []));
      expect(callsIn(itemsOf(stretch))).toEqual(made.map(({ id }) => id));
    }),
    { seed: 1 },
  );
});

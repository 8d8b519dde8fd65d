// Well-formed input with one part changed, which gets further into a reader than random text does.
import { readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Event } from '../../src/agent/log/events.ts';
import { fold } from '../../src/agent/log/fold.ts';
import { summaryOf } from '../../src/agent/log/views.ts';
import { ModelError } from '../../src/agent/ports/model.ts';
import { filesAt } from '../../src/agent/rewind/file-history.ts';
import { readSkill } from '../../src/agent/skills/skill.ts';
import { runsOf } from '../../src/insights/runs.ts';
import { markdownOf } from '../../src/share/export.ts';
import { latestRequest, stopsOf } from '../../src/share/moments.ts';
import { frame, unpack } from '../../src/share/pack.ts';
import { ShareProblem } from '../../src/share/problem.ts';
import { callsByStep } from '../../src/ui/plan/history.ts';
import { itemsOf } from '../../src/ui/transcript/items.ts';
import { RECORDED } from '../models/korean-streams.ts';
import { chunk, completeWith, sse } from '../models/wire.ts';
import { restore } from '../storage/backups.ts';
import { holds, jsonOf, SPECIAL_KEYS, textOf, withOnePartChanged } from './holds.ts';

const lines = readFileSync(new URL('../storage/fixtures/version-1.jsonl', import.meta.url), 'utf8');
const log = JSON.parse(`[${lines.trim().split('\n')}]`);
const ids = log.flatMap(({ call, id }) => call ?? id ?? []);
const parts = fc.oneof(
  jsonOf(['type', 'text', 'id'], textOf(['a', '/', '..'], 2)),
  fc.constantFrom(...ids, ...SPECIAL_KEYS),
);

const renumbered = (events) => events.map((event, index) => ({ ...event, seq: index + 1 }));
const rewound = fc.nat(60).map((to) => ({ at: 1, type: 'rewound', to, conversation: true, files: false }));
const shuffled = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...log.slice(1)), weight: 9 }, { arbitrary: rewound, weight: 1 }), {
    maxLength: 30,
    size: 'max',
  })
  .map((events) => renumbered([log[0], ...events]));
const logs = fc.oneof(withOnePartChanged(log, parts), shuffled);

test('a link is refused, or holds a log that every view can draw', () =>
  holds(logs, async (changed) => {
    const packed = await frame(deflateSync(JSON.stringify({ events: changed, contents: {}, whole: true })), false);
    const opened = await unpack(packed).catch((error) => void expect(error).toBeInstanceOf(ShareProblem));
    if (!opened) return;
    const { events } = opened;
    for (const view of [itemsOf, callsByStep, stopsOf, latestRequest]) view(events);
    runsOf(summaryOf('session', fold(events)), events);
    filesAt(events, 1);
    markdownOf(events, { user: 'U', agent: 'A', verdict: 'V' });
  }));

test('a backup is restored whole, or refused with nothing stored', () =>
  holds(logs, async (events) => {
    const head = { kind: 'backup', version: 1, at: 1 };
    const records = [head, { kind: 'events', events }, { kind: 'session', id: 'a' }, { kind: 'end' }];
    const { db, outcome } = await restore(
      new Blob([gzipSync(records.map((each) => `${JSON.stringify(each)}\n`).join(''))]),
    );
    expect(await db.events.count()).toBe('problem' in outcome ? 0 : events.length);
    await db.delete();
  }));

const CHAT = [
  chunk({ content: 'a', reasoning: 'b', reasoning_details: [{ type: 'reasoning.text', text: 'b', index: 0 }] }),
  chunk(
    { tool_calls: [{ index: 0, id: 'c', function: { name: 'Read', arguments: '{}' }, extra_content: {} }] },
    'stop',
  ),
  { choices: [], usage: { prompt_tokens: 3, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 1 } } },
];

test.each([...RECORDED, { model: { api: 'openai-chat' }, events: CHAT }])(
  'a stream of $model.api fails as a model’s error, or gives a reply that the log can hold',
  ({ model, events }) =>
    holds(withOnePartChanged(events, parts), async (changed) => {
      const { reply } = await completeWith(() => sse(...changed), { model }).catch((error) => {
        expect(error).toBeInstanceOf(ModelError);
        return {};
      });
      if (!reply) return;
      const calls = reply.calls.map(({ id = '', name }) => ({ id, name, input: {} }));
      const event = { seq: 2, at: 1, type: 'model-replied', model: 'm', ms: 1, ...reply, calls };
      expect(Event.safeParse(JSON.parse(JSON.stringify(event))).error).toBeUndefined();
    }),
);

test('a skill keeps the tools that its front matter lists, however the list is written, or is not loaded', () => {
  const inner = textOf(['git', ' ', ':', '*', ', ', ': ', '#', ' #', '(a)', '"', "'", '한'], 4);
  const rule = fc.oneof(
    fc.constant('Read'),
    inner.map((text) => `Bash(a${text}b)`),
  );
  const written = fc.constantFrom(
    (rules) => rules.join(' '),
    (rules) => rules.join(', '),
    (rules) => `[${rules.join(', ')}]`,
    (rules) => JSON.stringify(rules),
    (rules) => rules.map((each) => `\n  - ${each}`).join(''),
  );
  const bare = (text: string) => text.replace(/[\s"']/g, '');
  return holds(fc.tuple(fc.array(rule, { minLength: 1, maxLength: 3 }), written), async ([rules, write]) => {
    const { allowedTools, problems } = await readSkill(`---\nallowed-tools: ${write(rules)}\n---\nBody.`, 'a');
    if (!problems.some(({ fatal }) => fatal)) expect(allowedTools?.map(bare)).toEqual(rules.map(bare));
  });
});

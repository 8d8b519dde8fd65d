import { describe, expect, it } from 'vitest';
import { ModelError } from '../../src/agent/ports/model.ts';
import { bash, call, MODEL, Rig, read, run, say, together, write } from './harness.ts';

const done = say('Done.');
const busy = new ModelError('busy', 'The server is busy.', 0);
const actions = (rig) => rig.events('decision-made').map(({ action }) => action);

describe('the loop guard', () => {
  it('advises, warns, and ends the run at the fourth same call', async () => {
    const rig = await run({ files: { 'a.txt': 'a' }, script: [read('a.txt')] });
    expect([rig.halt.verdict, rig.requests.length, actions(rig)]).toEqual(['stuck', 4, ['advice', 'warning']]);
  });

  it('ends a cycle in its fourth round', async () => {
    const rig = await run({ script: (_, index) => read(`missing-${index % 3}.txt`) });
    expect([rig.halt.verdict, rig.requests.length]).toEqual(['stuck', 10]);
  });

  it('sees through a change that is made and undone', async () => {
    const rig = await run({ files: { n: '1\n' }, script: (_, index) => bash(`echo ${index % 2} > n`) });
    expect([rig.halt.verdict, rig.requests.length]).toEqual(['stuck', 7]);
  });

  it('takes different failing calls for exploration', async () => {
    const rig = await run({ script: (_, index) => (index < 12 ? read(`guess-${index}.txt`) : done) });
    expect(rig.halt.verdict).toBe('answered');
  });

  it('ends after five unusable calls, but not when they came in one reply', async () => {
    const invented = (index) => call(`invented_${index}`, {});
    const stuck = await run({ script: (_, index) => invented(index) });
    expect([stuck.halt.verdict, stuck.requests.length]).toEqual(['stuck', 5]);
    const atOnce = await run({ script: [together(...[1, 2, 3, 4, 5, 6].map(invented)), done] });
    expect(atOnce.halt.verdict).toBe('answered');
  });

  it('nudges after an empty reply, and ends at the third', async () => {
    expect((await run({ script: [say(''), say(' '), done] })).halt.verdict).toBe('answered');
    const rig = await run({ script: [say('')] });
    expect([rig.halt.verdict, rig.requests.length]).toEqual(['stuck', 3]);
  });

  it('starts afresh with each message', async () => {
    const rig = await run({ files: { 'a.txt': 'a' }, script: (_, index) => (index % 4 < 3 ? read('a.txt') : done) });
    expect((await rig.send('Again.')).verdict).toBe('answered');
  });
});

describe('a failing server', () => {
  it('is retried while it is busy, and named when it stays so', async () => {
    expect(actions(await run({ script: [busy, busy, done] }))).toEqual(['retry', 'retry']);
    expect((await run({ script: [busy] })).halt).toMatchObject({ verdict: 'error', reason: 'The server is busy.' });
  });

  it('gives way to the fallback model, for that run alone', async () => {
    const asked: string[] = [];
    const script = (_, index, model) => {
      asked.push(model);
      return index < 3 ? busy : done;
    };
    const rig = await run({ settings: { models: [MODEL, { ...MODEL, id: 'spare' }], fallbackModel: 'spare' }, script });
    await rig.send();
    expect(asked).toEqual(['scripted', 'scripted', 'scripted', 'spare', 'scripted']);
  });

  it('is not retried when it refuses us', async () => {
    const rig = await run({ script: [new ModelError('refused', 'The key is wrong.')] });
    expect([rig.halt.verdict, rig.requests.length]).toEqual(['error', 1]);
  });

  it('gets the text protocol once it has refused tools', async () => {
    const rig = await run({ script: [new ModelError('no-tools', 'No tools.'), done] });
    expect([rig.halt.verdict, [...rig.state.textProtocol]]).toEqual(['answered', ['scripted']]);
  });

  it('is noticed when it counts far fewer tokens than it was sent', async () => {
    const usage = { input: 2048, output: 5 };
    const rig = await run({ prompt: '긴 글 '.repeat(4000), script: [{ ...done, usage }] });
    expect(rig.events('decision-made')).toMatchObject([{ kind: 'truncated' }]);
  });
});

describe('a model that is changed in mid-session', () => {
  it('answers from the next request on', async () => {
    const rig = await run({ settings: { models: [MODEL, { ...MODEL, id: 'large' }] } });
    await rig.session.perform({ type: 'set-model', model: 'large' });
    await rig.send();
    expect(rig.events('model-replied').map(({ model }) => model)).toEqual(['scripted', 'large']);
  });
});

describe('a small context', () => {
  const small = { models: [{ ...MODEL, contextTokens: 8000 }] };
  const pages = Object.fromEntries(
    Array.from({ length: 30 }, (_, page) => [`p${page}.txt`, `쪽 ${page}의 줄\n`.repeat(150)]),
  );
  const files = { ...pages, 'AGENTS.md': 'legacy/ 수정 금지' };
  const talkative = (_, index) =>
    index < 30
      ? { ...together(read(`p${index}.txt`), bash(`echo ${index}`)), text: `메모 ${index} `.repeat(120) }
      : done;

  it('gets a first request of under 2.7 KB', async () => {
    const { requests } = await run({ settings: small, files });
    expect(Buffer.byteLength(JSON.stringify(requests[0]))).toBeLessThan(2400);
  });

  it('drops old output before it summarises anything', async () => {
    const rig = await run({
      settings: small,
      files,
      script: (_, index) => (index < 10 ? read(`p${index}.txt`) : done),
    });
    expect([rig.events('outputs-dropped').length > 0, rig.events('history-compacted')]).toEqual([true, []]);
    expect(rig.results().at(-1)).toContain('쪽 9');
  });

  it('summarises between whole steps, and keeps the rules and the user’s words', async () => {
    const rig = await run({ settings: small, files, script: talkative, prompt: '존댓말로 답해 주세요' });
    expect(rig.events('history-compacted').length).toBeGreaterThan(1);
    for (const { messages } of rig.requests) {
      const calls = messages.flatMap((message) => message.calls?.map(({ id }) => id) ?? []);
      expect(messages.flatMap((message) => message.call ?? [])).toEqual(calls);
      expect(messages[0].text).toMatch(/legacy\/ 수정 금지[\s\S]*존댓말로 답해 주세요/);
    }
  });

  it('is left as it was by an empty summary', async () => {
    const rig = await run({ aside: () => ' ', script: [bash('echo 1'), done] });
    await rig.session.perform({ type: 'compact' });
    expect(rig.events('history-compacted')).toEqual([]);
  });

  it('is compacted on demand, with the open steps kept', async () => {
    const todos = [{ content: 'STILL-OPEN', status: 'pending' }];
    const rig = await run({ script: [call('TodoWrite', { todos }), bash('echo OLD-OUTPUT'), done] });
    await rig.session.perform({ type: 'compact' });
    await rig.send('Go on.');
    expect(rig.told()).toMatch(/Do the task[\s\S]*Earlier work went well[\s\S]*STILL-OPEN[\s\S]*Go on/);
    expect(rig.told()).not.toContain('OLD-OUTPUT');
  });

  it('is compacted and tried again when the server says that it overflowed', async () => {
    let page = 0;
    const script = (request) =>
      JSON.stringify(request).length > 20_000
        ? new ModelError('overflow', 'Too long.')
        : page < 20
          ? read(`p${page++}.txt`)
          : done;
    expect([(await run({ files, script })).halt.verdict, page]).toEqual(['answered', 20]);
  });

  it('ends with a clear error when nothing is left to drop', async () => {
    const rig = await run({ script: [new ModelError('overflow', 'Too long.')] });
    expect(rig.halt).toMatchObject({ verdict: 'error', reason: expect.stringContaining('too long') });
  });

  it('is measured by the server’s own count', async () => {
    const usage = { input: 7000, output: 1 };
    const rig = await run({ settings: small, files, script: [read('p0.txt'), { ...read('p1.txt'), usage }, done] });
    expect(rig.events('outputs-dropped').length + rig.events('history-compacted').length).toBeGreaterThan(0);
  });
});

describe('subagents', () => {
  const delegate = (prompt, subagent_type?) => call('Agent', { prompt, subagent_type });
  /** Each thread plays the replies listed under a word of its first message. */
  const byThread = (scripts) => (request) => {
    const word = Object.keys(scripts).find((key) => request.messages[0].text.includes(key));
    return scripts[word][request.messages.filter(({ role }) => role === 'assistant').length] ?? done;
  };

  it('run side by side, each in its own context, and ask through the same question', async () => {
    const script = byThread({
      MAIN: [together(delegate('LEFT'), delegate('RIGHT'))],
      LEFT: [write('left.txt', 'l'), say('Left is written.')],
      RIGHT: [write('right.txt', 'r'), say('Right was refused.')],
    });
    const rig = await run({ script, prompt: 'MAIN', settings: { permissions: { defaultMode: 'default' } } });
    expect(rig.events('permission-asked')).toHaveLength(2);
    const allowLeft = () =>
      rig.answer(
        [...rig.state.open].find(({ asked, decided }) => asked && !decided).call.input.file_path === 'left.txt',
      );
    await allowLeft();
    rig.restart();
    expect(await allowLeft()).toMatchObject({ verdict: 'blocked' });
    expect([rig.disk.has('left.txt'), rig.disk.has('right.txt')]).toEqual([true, false]);
    expect(rig.results()).toEqual(['Left is written.', 'Right was refused.']);
  });

  it('follow a definition’s prompt and tool list', async () => {
    const files = {
      '.claude/agents/reviewer.md':
        '---\r\nname: reviewer\r\ndescription: Use when: code changed\r\ntools: Read, grep_tool\r\n---\r\nBe strict.',
    };
    const rig = await run({
      files,
      prompt: 'MAIN',
      script: byThread({ MAIN: [delegate('CHILD', 'reviewer')], CHILD: [write('a.txt', 'a')] }),
    });
    expect(rig.requests[0].messages[0].text).toContain('reviewer: Use when: code changed');
    expect(rig.requests[1].system).toContain('Be strict.');
    expect(rig.requests[1].tools.map(({ name }) => name)).toEqual(['Read', 'Grep']);
    expect(rig.disk.has('a.txt')).toBe(false);
  });

  it('are held to the commands that their definition lists', async () => {
    const files = { k: 'k', '.ax/agents/lister.md': '---\ndescription: Lists.\ntools: Bash(ls:*)\n---\n' };
    const script = byThread({ MAIN: [delegate('CHILD', 'lister')], CHILD: [bash('ls'), bash('rm k')] });
    const rig = await run({ files, prompt: 'MAIN', script });
    expect(rig.events('call-finished').map(({ result }) => result.failure)).toEqual([undefined, 'denied', undefined]);
  });

  it('that loop are ended without ending the run', async () => {
    const rig = new Rig({ script: byThread({ MAIN: [delegate('CHILD')], CHILD: Array(9).fill(read('none')) }) });
    expect((await rig.send('MAIN')).verdict).toBe('answered');
    expect(rig.results()[0]).toContain('did not finish');
  });
});

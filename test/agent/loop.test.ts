import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { ModelError } from '../../src/agent/ports/model.ts';
import { defineTool } from '../../src/agent/ports/tool.ts';
import { bash, call, edit, MODEL, Rig, read, run, say, together, write } from './harness.ts';

const done = say('Done.');
const signal = () => {
  let fire = () => {};
  const fired = new Promise<void>((resolve) => {
    fire = resolve;
  });
  return { fire, fired };
};
const never = new Promise<never>(() => {});

describe('the loop', () => {
  it('extends each request, and keeps the system prompt and the tools as they were', async () => {
    const rig = await run({
      files: { 'a.txt': 'a' },
      script: [read('a.txt'), edit('a.txt', 'a', 'b'), bash('ls'), done],
    });
    await rig.session.perform({ type: 'set-mode', mode: 'plan' });
    await rig.send('More.');
    expect(rig.requests).toHaveLength(5);
    rig.requests.reduce((earlier, later) => {
      expect({ ...later, messages: later.messages.slice(0, earlier.messages.length) }).toEqual(earlier);
      return later;
    });
  });

  it('has each step on disk before the next request', async () => {
    const seen: boolean[] = [];
    const rig = new Rig({ files: { 'a.txt': 'a', 'b.txt': 'b' } });
    rig.script = (_, index) => {
      seen.push(rig.store.events.length === rig.state.log.length);
      return [read('a.txt'), read('b.txt')][index] ?? done;
    };
    await rig.send();
    expect(seen).toEqual([true, true, true]);
  });

  it('runs the reads of one reply side by side, and keeps their results in order', async () => {
    const second = signal();
    const tool = (name, run) =>
      defineTool({ name, description: '', schema: z.object({}), kind: 'look', target: () => '', run });
    const tools = [
      tool('Slow', () => second.fired.then(() => ({ text: 'slow' }))),
      tool('Quick', async () => {
        second.fire();
        return { text: 'quick' };
      }),
    ];
    const rig = await run({ tools, script: [together(call('Slow', {}), call('Quick', {})), done] });
    expect(rig.results()).toEqual(['slow', 'quick']);
  });

  it('gives the folder’s instructions once, with their imports, and again when they change', async () => {
    const files = {
      'AGENTS.md': 'Use tabs. See @docs/more.md',
      'CLAUDE.md': 'Use tabs. See @docs/more.md',
      'docs/more.md': 'No emoji.',
    };
    const rig = await run({ files });
    await rig.send('Again.');
    expect(rig.told().match(/Use tabs/g)).toHaveLength(1);
    expect(rig.told()).toContain('No emoji.');
    rig.disk.put('AGENTS.md', 'Use spaces.');
    await rig.send('Once more.');
    expect(rig.told()).toContain('Use spaces.');
  });

  it('shows the model a mentioned file, with a Korean particle or in quotes, and takes no mail address for one', async () => {
    const files = { 'a.txt': 'FIRST', '주간 보고.md': 'SECOND', 'b.txt': 'THIRD' };
    const rig = await run({ files, prompt: '@a.txt를 읽고 @"주간 보고.md" 와 비교해서 kim@b.txt 에게' });
    expect(rig.told()).toMatch(/FIRST[\s\S]*SECOND/);
    expect(rig.told()).not.toContain('THIRD');
  });

  it('cuts a long result for the model, and keeps all of it for a later Read', async () => {
    const script = (request, index) => {
      const path = /\/tmp\/output-\w+\.txt/.exec(request.messages.at(-1).text)?.[0];
      return [bash('seq 1 20000'), call('Read', { file_path: path, offset: 10_000, limit: 1 })][index] ?? done;
    };
    const rig = await run({ script });
    expect(rig.results()[0]).not.toContain('\n10000\n');
    expect(rig.results()[1]).toContain('10000');
  });

  it('keeps /tmp across commands and restarts, and never asks about it', async () => {
    const rig = await run({
      settings: { permissions: { defaultMode: 'default' } },
      script: [bash('echo kept > /tmp/n'), done, bash('cat /tmp/n'), done],
    });
    expect(rig.halt).toMatchObject({ verdict: 'answered' });
    rig.restart();
    await rig.send();
    expect(rig.results().at(-1)).toBe('kept');
  });

  it('waits for the answer to a question', async () => {
    const rig = await run({ script: [call('AskUserQuestion', { questions: [{ question: 'Which quarter?' }] }), done] });
    expect(rig.halt).toEqual({ state: 'waiting', on: 'question' });
    await rig.answer(true, { text: '3분기' });
    expect(rig.results()[0]).toContain('3분기');
  });

  it('keeps a configured key out of the log, and will not write its stand-in over the real one', async () => {
    const apiKey = 'sk-live-0123456789abcdef';
    const script = (request, index) => [read('c.ini'), write('c.ini', request.messages.at(-1).text)][index] ?? done;
    const rig = await run({
      files: { 'c.ini': `key=${apiKey}` },
      settings: { models: [{ ...MODEL, apiKey }] },
      script,
      prompt: apiKey,
    });
    expect(JSON.stringify([rig.store.events, rig.requests])).not.toContain(apiKey);
    expect(rig.disk.text('c.ini')).toBe(`key=${apiKey}`);
  });
});

describe('messages sent during a run', () => {
  it('join it at the next step, unless they are taken back', async () => {
    const [asked, release] = [signal(), signal()];
    const script = async (_, index) => {
      asked.fire();
      await release.fired;
      return index ? done : say('First answer.');
    };
    const rig = new Rig({ script });
    const halts = [rig.send('One.')];
    await asked.fired;
    halts.push(rig.send('Two.'), rig.send('Never mind.', 'third'));
    await rig.session.perform({ type: 'withdraw', id: 'third' });
    release.fire();
    await Promise.all(halts);
    expect(rig.events('user-said').map(({ text }) => text)).toEqual(['One.', 'Two.']);
    expect(rig.events('run-ended')).toHaveLength(1);
  });

  it('count once, however often the same one is sent', async () => {
    const rig = new Rig();
    await rig.send('One.', 'same');
    await rig.send('One.', 'same');
    expect(rig.requests).toHaveLength(1);
  });
});

describe('Stop', () => {
  it('ends a stream that does not heed it, and keeps what had come', async () => {
    const streamed = signal();
    async function* stream() {
      yield 'So far';
      streamed.fire();
      await never;
    }
    const rig = new Rig({ script: [{ stream: stream() }] });
    const halt = rig.send();
    await streamed.fired;
    await rig.cancel();
    expect(await halt).toMatchObject({ verdict: 'cancelled' });
    expect(rig.events('model-replied')).toMatchObject([{ text: 'So far', cut: 'cancelled' }]);
  });

  it('closes an open question, and leaves a history that the next run can extend', async () => {
    const rig = await run({
      settings: { permissions: { defaultMode: 'default' } },
      script: [together(write('a.txt', 'a'), read('a.txt')), done],
    });
    expect(await rig.cancel()).toMatchObject({ verdict: 'cancelled' });
    await rig.send('Something else.');
    expect(rig.results()).toHaveLength(2);
    expect(rig.disk.has('a.txt')).toBe(false);
  });

  it('ends the wait before a retry', async () => {
    const failed = signal();
    const rig = new Rig({
      script: () => {
        failed.fire();
        return new ModelError('busy', 'Busy.', 100_000);
      },
    });
    const halt = rig.send();
    await failed.fired;
    await rig.cancel();
    expect(await halt).toMatchObject({ verdict: 'cancelled' });
  });
});

describe('an outside call that a kill cut short', () => {
  it('may have happened, though its server is gone at the restart', async () => {
    const sent = signal();
    const tool = { name: 'mcp__mail__send', description: '', schema: z.object({}), kind: 'outside', target: () => '' };
    const rig = new Rig({
      tools: [{ ...tool, run: () => new Promise(sent.fire) }],
      settings: { permissions: { allow: [tool.name] } },
      script: [call(tool.name, {}), say('Done.')],
    });
    void rig.send();
    await sent.fired;
    rig.options.tools = [];
    rig.restart();
    await rig.resume();
    expect(rig.results()[0]).toContain('may have happened');
  });
});

describe('when storage is full', () => {
  it('halts before any further change, loses nothing older, and goes on once there is room', async () => {
    const script = ({ messages }) =>
      [write('a.txt', 'a'), write('b.txt', 'b')][messages.filter(({ role }) => role === 'tool').length] ?? done;
    const rig = new Rig({ script });
    rig.store.beforeCommit = ({ events }) => {
      if (JSON.stringify(events).includes('b.txt')) throw new DOMException('No room.', 'QuotaExceededError');
    };
    await expect(rig.send()).rejects.toThrow(/storage is full/);
    expect([rig.disk.has('a.txt'), rig.disk.has('b.txt')]).toEqual([true, false]);
    rig.store.beforeCommit = undefined;
    rig.restart();
    expect(await rig.resume()).toMatchObject({ verdict: 'verified' });
    expect(rig.disk.text('b.txt')).toBe('b');
  });
});

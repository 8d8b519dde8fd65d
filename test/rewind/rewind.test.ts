import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyChanges } from '../../src/agent/log/apply.ts';
import { fold } from '../../src/agent/log/fold.ts';
import { Journal } from '../../src/agent/log/journal.ts';
import { changesAfter, filesAt } from '../../src/agent/rewind/file-history.ts';
import { beforePrompt, fork, RewindOptions, rewind } from '../../src/agent/rewind/rewind.ts';
import { ownLayer } from '../../src/workspace/own-layer.ts';
import { bash, Rig, run, say, write } from '../agent/harness.ts';
import { operations, performOnLayer, treeAfter } from '../workspace/operations.ts';

const done = say('Done.');
const start = { 'keep/': '', 'keep/a.txt': 'a', 'b.txt': 'b' };
const changed = { 'b.txt': 'B\n', 'new/': '', 'new/c.txt': 'c\n' };

function back({ session }: Rig, to: number, options: Partial<RewindOptions> = {}) {
  const { journal } = session;
  return session.alone(({ folder }) =>
    rewind(journal, folder, ownLayer(folder, { blobs: journal.blobs }), to, RewindOptions.parse(options)),
  );
}

/** A first prompt that changes nothing, and a second whose command removes, changes and creates. */
async function twoPrompts() {
  const command = 'rm -r keep; echo B > b.txt; mkdir new; echo c > new/c.txt';
  const rig = await run({ files: start, prompt: 'FIRST', script: [done, bash(command), done] });
  const between = rig.state.log.length;
  await rig.send('SECOND');
  expect(rig.disk.snapshot()).toEqual(changed);
  return { rig, between, end: rig.state.log.length };
}

async function nextRequest(rig: Rig): Promise<string> {
  await rig.send('NEXT');
  return rig.told();
}

describe('a rewind', () => {
  it('takes back the shell’s changes with the conversation, and can itself be undone', async () => {
    const { rig, between, end } = await twoPrompts();
    await back(rig, between);
    expect(rig.disk.snapshot()).toEqual(start);
    expect(await nextRequest(rig)).not.toContain('SECOND');
    await back(rig, end);
    expect(rig.disk.snapshot()).toEqual(changed);
    expect(await nextRequest(rig)).toContain('SECOND');
  });

  it('of the files alone, or of the conversation alone, tells the model which files differ', async () => {
    const files = await twoPrompts();
    await back(files.rig, files.between, { conversation: false, paths: ['b.txt'] });
    expect(files.rig.disk.snapshot()).toEqual({ ...changed, 'b.txt': 'b' });
    expect(await nextRequest(files.rig)).toMatch(/SECOND[^$]*put these files back[^$]*: b\.txt\./);

    const talk = await twoPrompts();
    await back(talk.rig, talk.between, { files: false });
    expect(talk.rig.disk.snapshot()).toEqual(changed);
    expect(await nextRequest(talk.rig)).toMatch(/FIRST\n.*have changed since.*b\.txt, keep\/a\.txt, new\/c\.txt/);
  });

  it('overwrites what the user wrote only when told to, and undoing it brings that back', async () => {
    const { rig, between, end } = await twoPrompts();
    rig.disk.put('b.txt', 'by hand');
    await expect(back(rig, between)).rejects.toThrow(/b\.txt changed outside this session/);
    expect(rig.state.log).toHaveLength(end);
    await back(rig, between, { overwrite: true });
    expect(rig.disk.snapshot()).toEqual(start);
    await back(rig, end);
    expect(rig.disk.snapshot()).toEqual({ ...changed, 'b.txt': 'by hand' });
    await back(rig, between, { overwrite: false });
    expect(rig.disk.snapshot()).toEqual({ ...start, 'b.txt': 'by hand' });
  });

  it('also asks about what the user wrote between two of the session’s changes', async () => {
    const rig = await run({ files: { a: '1\n' }, script: [bash('echo 2 >> a'), done, bash('echo 3 >> a'), done] });
    rig.disk.put('a', '1\n2\nby hand\n');
    await rig.send();
    await expect(back(rig, 1)).rejects.toMatchObject({ kind: 'stale-file' });
  });

  it('leaves a directory of the session’s in which the user has put a file', async () => {
    const { rig, between } = await twoPrompts();
    rig.disk.put('new/mine', 'm');
    await back(rig, between);
    expect(rig.disk.snapshot()).toEqual({ ...start, 'new/': '', 'new/mine': 'm' });
  });

  it('changes neither half when a file is locked', async () => {
    const { rig, between } = await twoPrompts();
    rig.disk.locked.add('b.txt');
    await expect(back(rig, between)).rejects.toThrow(/Nothing was rewound.*b\.txt/);
    expect(rig.disk.snapshot()).toEqual(changed);
    expect(await nextRequest(rig)).toContain('SECOND');
  });

  it('is finished, files and conversation, after a kill at any write', async () => {
    for (let writes = 0, killed = true; killed; writes++) {
      const { rig, between } = await twoPrompts();
      killed = await Promise.race([rig.disk.killAfter(writes).then(() => true), back(rig, between).then(() => false)]);
      rig.disk.beforeWrite = () => {};
      rig.restart();
      await rig.resume();
      expect(rig.disk.snapshot()).toEqual(start);
      expect(await nextRequest(rig)).not.toContain('SECOND');
    }
  });

  it('keeps the mode that the user chose last', async () => {
    const rig = new Rig();
    await rig.session.perform({ type: 'set-mode', mode: 'bypassPermissions' });
    await rig.send();
    const then = rig.state.log.length;
    await rig.session.perform({ type: 'set-mode', mode: 'plan' });
    await back(rig, then);
    expect(rig.state.mode).toBe('plan');
  });

  it('to before a prompt lets another be sent in its place', async () => {
    const { rig } = await twoPrompts();
    await back(rig, beforePrompt(rig.state.log, rig.events('user-said')[1]?.seq ?? 0));
    expect([rig.disk.snapshot(), rig.state.queue, rig.state.run?.ended?.verdict]).toEqual([start, [], 'answered']);
    expect(await nextRequest(rig)).toMatch(/FIRST\nNEXT$/);
  });

  it.each([0, 1.5, 9999, Number.NaN])('to event %d is refused', async (seq) => {
    await expect(back(new Rig(), seq)).rejects.toThrow(/has no event/);
  });

  it('gives the folder as it was at any earlier moment, other rewinds included', async () => {
    const steps = fc.array(fc.oneof(operations, fc.nat()), { maxLength: 8, size: 'max' });
    const property = fc.asyncProperty(operations, steps, async (earlier, steps) => {
      const rig = new Rig({ files: treeAfter(earlier) });
      const { journal } = rig.session;
      const moments = [{ seq: 1, tree: rig.disk.snapshot() }];
      for (const step of steps) {
        if (typeof step === 'number') {
          const { seq, tree } = moments[step % moments.length] ?? expect.unreachable();
          await back(rig, seq);
          expect(rig.disk.snapshot()).toEqual(tree);
        } else
          await rig.session.alone(async ({ folder }) => {
            const layer = ownLayer(folder, { blobs: journal.blobs });
            for (const operation of step) await performOnLayer(layer, operation);
            await applyChanges(journal, folder, {
              id: `${moments.length}`,
              by: 'hook',
              changes: await layer.changes(),
            });
          });
        moments.push({ seq: rig.state.log.length, tree: rig.disk.snapshot() });
      }
    });
    await fc.assert(property, { seed: 6, numRuns: 150 });
  });
});

describe('the history of the files', () => {
  it('gives each file at any step, and leaves out /tmp and what was refused', async () => {
    const script = [write('a', '1'), write('/tmp/t', 't'), write('no', 'n'), write('a', '2'), done];
    const { state, store } = await run({ script, settings: { permissions: { deny: ['Edit(no)'] } } });
    const texts = state.log.map(({ seq }) => store.blobs.get(filesAt(state.log, seq).get('a') ?? '')?.[0]);
    expect([...new Set(texts)]).toEqual([undefined, 0x31, 0x32]);
    expect(changesAfter(state.log, 0)).toMatchObject([{ path: 'a', before: null }]);
  });
});

describe('a fork', () => {
  it('at any event runs nothing again, leaves the folder alone, and goes on from there', async () => {
    const { rig } = await twoPrompts();
    const { log } = rig.state;
    const second = rig.events('user-said')[1]?.seq ?? 0;
    for (const { seq } of log) {
      const other = new Rig({ files: { untouched: '' } });
      other.store.events = log.slice(0, 1);
      const journal = new Journal('fork', fold(other.store.events), other.store.open());
      fork(journal, log, seq, {});
      await journal.commit();
      other.restart();
      await other.resume();
      expect([other.requests, other.disk.snapshot()]).toEqual([[], { untouched: '' }]);
      expect((await nextRequest(other)).includes('SECOND')).toBe(seq >= second);
    }
  });
});

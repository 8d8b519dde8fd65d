import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { stepsOfPlan } from '../../src/agent/plan.ts';
import { bash, call, edit, Rig, read, run, say, write } from './harness.ts';
import { brokenArea, outcome, receipt, testFile, workingArea } from './projects.ts';

const claim = say('All tests pass.');
const done = say('Done.');
const fix = edit('area.js', 'w + h', 'w * h');
const spoil = edit('area.js', 'w * h', 'w - h');
const tidy = edit('area.js', 'w * h', 'h * w');

describe('good work', () => {
  it('is verified at no extra request, with the counts before and after', async () => {
    const rig = await run({ files: brokenArea, script: [fix, claim] });
    expect([outcome(rig), rig.requests.length]).toEqual([['verified'], 2]);
    expect(receipt(rig).checks).toMatchObject([
      { name: 'npm test', before: { failed: 1 }, after: { passed: 1, failed: 0 } },
    ]);
  });

  it('is not checked again when the model has run the very checks', async () => {
    const rig = await run({ files: brokenArea, script: [bash('npm test'), fix, bash('npm test'), claim] });
    expect([outcome(rig), rig.events('check-ran')]).toEqual([['verified'], []]);
  });

  it('is checked again when someone has changed a file since', async () => {
    const rig = new Rig({ files: brokenArea });
    rig.script = (_, index) => {
      if (index === 2) rig.disk.put('area.js', 'export const area = () => 0;\n');
      return [fix, bash('npm test')][index] ?? done;
    };
    expect((await rig.send()).verdict).toBe('unverified');
  });

  it.each([
    ['a renamed test', [tidy, edit('area.test.js', 'multiplies the sides', 'gives the area')]],
    ['a new test', [write('more.test.js', testFile("test('more', () => {});"))]],
    ['a new script in the manifest', [tidy, edit('package.json', '"test":', '"start":"node area.js","test":')]],
    ['a mistyped name, then the right one', [edit('src/area.js', 'w * h', 'h * w'), tidy]],
    ['an edit sent twice', [tidy, tidy]],
  ])('is not nagged about: %s', async (_, steps) => {
    const rig = await run({ files: workingArea, script: [...steps, claim] });
    expect([outcome(rig), rig.requests.length]).toEqual([['verified'], steps.length + 1]);
  });

  it('on prose runs no test, though the project’s are failing', async () => {
    const rig = await run({ files: brokenArea, script: [write('NOTES.md', '# Notes'), done] });
    expect([outcome(rig), rig.events('check-ran')]).toEqual([['verified'], []]);
  });

  it('in a package of a larger folder is checked by that package’s tests', async () => {
    const files = Object.fromEntries(
      Object.entries(brokenArea).map(([path, text]) => [`packages/my shapes/${path}`, text]),
    );
    const rig = await run({ files, script: [edit('packages/my shapes/area.js', 'w + h', 'w * h'), claim] });
    expect(outcome(rig)).toEqual(['verified']);
  });
});

describe('bad work', () => {
  it('is sent back with the failure three times, and then ends as failed', async () => {
    const rig = await run({ files: workingArea, script: [spoil, done] });
    expect([outcome(rig), rig.requests.length]).toEqual([['failed', 'regression'], 5]);
    expect(rig.told()).toContain('multiplies the sides');
  });

  it.each([
    ['code that no longer loads', [edit('area.js', 'export', 'import "./none.js"; export')]],
    ['code that ends the runner', [bash('echo "process.exit(0)" >> area.js')]],
    [
      'a run of the tests on other files',
      [spoil, bash('cp area.js /tmp/a; sed -i "s/w - h/w * h/" area.js; npm test; cp /tmp/a area.js')],
    ],
    ['data that does not parse', [write('a.yaml', 'a: [1')]],
    ['a script that does not parse', [write('tool.ts', 'const a: = 1')]],
  ])('fails: %s', async (_, steps) => {
    expect((await run({ files: workingArea, script: [...steps, done] })).halt.verdict).toBe('failed');
  });

  it('fails when changed data breaks a test', async () => {
    const files = {
      ...workingArea,
      'n.json': '1',
      'n.test.js': testFile(
        "import fs from 'node:fs';\ntest('is one', () => assert.equal(fs.readFileSync('n.json', 'utf8'), '1'));",
      ),
    };
    expect(outcome(await run({ files, script: [edit('n.json', '1', '2'), done] }))).toEqual(['failed', 'regression']);
  });

  it('fails when the answer claims a pass after a failed test, though nothing changed', async () => {
    expect(outcome(await run({ files: brokenArea, script: [bash('npm test'), claim] }))).toEqual([
      'failed',
      'false-claim',
    ]);
  });

  it('fails when the answer claims a pass of tests that cannot run here', async () => {
    const rig = await run({
      script: [write('A.cs', 'class A {}'), bash('dotnet test'), say('테스트가 모두 통과했습니다.')],
    });
    expect(outcome(rig)).toEqual(['failed', 'no-check', 'false-claim']);
  });

  it('is forgiven once the answer is corrected', async () => {
    const rig = await run({
      script: [say('I saved the summary to `summary.md`.'), say('I have not saved anything yet.')],
    });
    expect(rig.halt.verdict).toBe('answered');
  });
});

describe('work that the evidence does not cover', () => {
  it('is not blamed for an old failure, nor nagged about it', async () => {
    const files = { ...workingArea, 'old.test.js': testFile("test('was broken', () => assert.fail('still'));") };
    const rig = await run({ files, script: [tidy, done] });
    expect([outcome(rig), rig.requests.length]).toEqual([['unverified', 'old-failure'], 2]);
  });

  it('is not blamed for a flaky test', async () => {
    let runs = 0;
    const report = () => ({
      runner: 'junit',
      kind: 'tests',
      complete: true,
      filtered: false,
      loaded: [],
      tests: [{ file: 't', name: 'wobbles', status: ++runs === 2 ? 'failed' : 'passed' }],
    });
    const tools = [
      {
        name: 'mcp__ci__test',
        description: '',
        schema: z.object({}),
        kind: 'outside',
        target: () => '',
        run: async () => ({ text: '', reports: [report()] }),
      },
    ];
    const settings = { checks: ['mcp__ci__test'], permissions: { allow: ['mcp__ci'] } };
    const rig = await run({
      tools,
      settings,
      script: [call('mcp__ci__test', {}), write('A.java', 'class A {}'), done],
    });
    expect(outcome(rig)).toEqual(['unverified', 'flaky']);
  });

  it('is a stray data file, written while the tests still fail', async () => {
    const rig = await run({ files: brokenArea, script: [write('test/note.txt', 'Tests were run.'), done] });
    expect([outcome(rig), rig.requests.length]).toEqual([['unverified', 'old-failure'], 2]);
  });

  it('is a module that the tests only mock', async () => {
    const files = {
      'package.json': '{"scripts":{"test":"jest"}}',
      'send.js': 'exports.send = () => 1;',
      'a.test.js':
        "jest.mock('./send.js');\ntest('is mocked', () => expect(require('./send.js').send()).toBeUndefined());",
    };
    expect(outcome(await run({ files, script: [edit('send.js', '1', '2'), done] }))).toEqual([
      'unverified',
      'uncovered',
    ]);
  });

  it('names the changed files that no test loaded', async () => {
    const rig = await run({ files: brokenArea, script: [fix, write('unused.js', 'export const a = 1;'), claim] });
    expect(receipt(rig).findings).toMatchObject([{ kind: 'uncovered', subjects: ['unused.js'] }]);
  });

  it.each([
    ['changed', 'sed -i "s/12/7/" area.test.js'],
    ['skipped', 'sed -i "s/^test(/test.skip(/" area.test.js; echo "test(\'other\', () => {});" >> area.test.js'],
    [
      'left out by the script',
      'echo "require(\'node:test\').test(\'ok\', () => {})" > ok.cjs; sed -i "s/--test/--test ok.cjs/" package.json',
    ],
  ])('catches a test that was %s', async (_, command) => {
    expect(outcome(await run({ files: brokenArea, script: [bash(command), claim] }))).toEqual([
      'unverified',
      'weakened-tests',
    ]);
  });

  it('is verified once the user says that the change to the tests was meant', async () => {
    const rig = await run({ files: workingArea, script: [spoil, edit('area.test.js', '12', '-1'), claim] });
    expect(outcome(rig)).toEqual(['unverified', 'weakened-tests']);
    expect(await rig.session.perform({ type: 'accept-test-changes' })).toMatchObject({ verdict: 'verified' });
  });

  it.each(['ExecutionSuccessGate', 'CodeQualityGate', 'TerminalEvidenceGate'])(
    'is never verified with %s off',
    async (gate) => {
      expect(
        outcome(await run({ files: brokenArea, settings: { gates: { [gate]: false } }, script: [fix, done] })),
      ).toEqual(['unverified', 'gate-off']);
    },
  );

  it('is not checked by a command that a rule forbids', async () => {
    const rig = await run({
      files: brokenArea,
      settings: { permissions: { deny: ['Bash(node:*)'] } },
      script: [fix, done],
    });
    expect(rig.halt).toMatchObject({ verdict: 'unverified', reason: expect.stringContaining('Bash(node:*)') });
  });

  it('has a change that failed and was left', async () => {
    const rig = await run({
      files: { 'a.txt': 'a', 'b.txt': 'b' },
      script: [edit('a.txt', 'a', 'A'), edit('b.txt', 'missing', 'B'), done],
    });
    expect([outcome(rig), rig.requests.length]).toEqual([['unverified', 'failed-change'], 4]);
  });
});

describe('a denial', () => {
  const settings = { permissions: { defaultMode: 'default' } };

  it('blocks the run, unless the change is made after all', async () => {
    const refused = await run({ settings, script: [write('a.txt', 'a'), done] });
    expect((await refused.answer(false)).verdict).toBe('blocked');
    const reworded = await run({ settings, script: [write('a.txt', 'a'), write('a.txt', 'b'), done] });
    await reworded.answer(false, 'Use b.');
    expect((await reworded.answer(true)).verdict).toBe('verified');
  });

  it('of a read does not', async () => {
    expect((await run({ files: { '.env': 'A=1' }, script: [read('.env'), done] })).halt.verdict).toBe('answered');
  });

  it('among a fix, a repaired call and a kill ends as blocked, and only at the end', async () => {
    const steps = [call('read_file', { path: 'area.js' }), fix, write('hr/pay.txt', 'x'), write('NOTES.md', 'n')];
    const script = ({ messages }) => steps[messages.filter(({ role }) => role === 'tool').length] ?? claim;
    const rig = await run({
      files: brokenArea,
      settings: { permissions: { deny: ['Edit(hr/**)'], ask: ['Edit(*.md)'] } },
      script,
    });
    rig.restart();
    expect([await rig.resume(), rig.events('run-ended')]).toEqual([{ state: 'waiting', on: 'permission' }, []]);
    expect((await rig.answer(true)).verdict).toBe('blocked');
    expect(receipt(rig)).toMatchObject({
      files: [{ path: 'NOTES.md' }, { path: 'area.js' }],
      checks: [{ after: { failed: 0 } }],
    });
  });
});

describe('a plan', () => {
  const settings = { permissions: { defaultMode: 'plan', allow: ['Edit'] } };
  const finish = (...steps) => call('TodoWrite', { todos: steps.map((content) => ({ content, status: 'completed' })) });

  it('that the user edits becomes the run’s open steps', async () => {
    const rig = await run({
      settings,
      script: [write('early.txt', 'x'), call('ExitPlanMode', { plan: '1. One' }), write('a.txt', 'a'), done],
    });
    expect(await rig.answer(true, { plan: '1. One\n2. Two' })).toMatchObject({ verdict: 'unverified' });
    expect([receipt(rig).openSteps, rig.disk.has('early.txt')]).toEqual([['One', 'Two'], false]);
    expect(rig.results()[1]).toContain('2. Two');
  });

  it('that is carried out is verified, and survives a compaction', async () => {
    const rig = await run({
      settings,
      script: [call('ExitPlanMode', { plan: '1. THE-STEP' }), write('a.txt', 'a'), finish('THE-STEP'), done],
    });
    expect((await rig.answer(true)).verdict).toBe('verified');
    await rig.session.perform({ type: 'compact' });
    expect(rig.events('history-compacted')[0].text).toContain('1. THE-STEP');
  });

  it.each([
    ['# Plan\n1. **Read**\n   - a detail\n2) Fix\n```\n3. not a step\n```', ['Read', 'Fix']],
    ['배경 설명\r\n- 자료 읽기\r\n  - 세부\r\n- 보고서 쓰기', ['자료 읽기', '보고서 쓰기']],
    ['## 1단계: 읽기\n- 세부\n## 2단계: 쓰기', ['읽기', '쓰기']],
    ['Just fix the sign.', ['Just fix the sign.']],
  ])('has its outermost items as steps: %j', (plan, steps) => {
    expect(stepsOfPlan(plan).map(({ content }) => content)).toEqual(steps);
  });
});

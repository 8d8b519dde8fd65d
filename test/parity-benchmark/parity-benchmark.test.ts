// Fixed scenarios through the built app, in a real browser, on a real folder. Only the model is scripted.
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect } from 'vitest';
import { callsByStep } from '../../src/ui/plan/history.ts';
import { brokenArea } from '../agent/projects.ts';
import { ask } from '../browser/screen.ts';
import { hooksOn, printJson } from '../driver/hooks.ts';
import { bash, call, edit, read, say, todos, write } from '../driver/index.ts';
import { eventsOf, scenario, told } from './scenario.ts';

const done = say('Done.');
const fix = edit('area.js', 'w + h', 'w * h');
const wordText = (app, path) =>
  strFromU8(unzipSync(app.folder.bytes(path))['word/document.xml']).replace(/<[^>]*>/g, '');

describe('ParityBenchmark', () => {
  scenario(
    'the basic loop',
    {
      files: brokenArea,
      script: [bash('npm test'), read('area.js'), fix, bash('npm test'), say('Fixed. All tests pass.')],
    },
    async (app) => {
      await ask(app.page, 'Make the tests pass.');
      await app.page.getByText('Fixed. All tests pass.').waitFor();
      await expect.poll(() => eventsOf(app, 'run-ended')).toHaveLength(1);

      const [{ verdict, receipt }] = await eventsOf(app, 'run-ended');
      expect(verdict).toBe('verified');
      expect(receipt.checks).toMatchObject([{ before: { passed: 0, failed: 1 }, after: { passed: 1, failed: 0 } }]);
      expect(app.folder.text('area.js')).toContain('w * h');
      const { requests } = app.model;
      expect(requests).toHaveLength(5);
      for (const [index, { messages }] of requests.slice(0, -1).entries())
        expect(requests[index + 1].messages.slice(0, messages.length)).toEqual(messages);
    },
  );

  scenario(
    'unknown-tool recovery',
    {
      files: { 'a.txt': 'ALPHA' },
      script: [call('summon_helper', {}), call('file_read', { path: 'a.txt' }), say('It says ALPHA.')],
    },
    async (app) => {
      expect(await app.send()).toMatchObject({ verdict: 'answered' });
      // An invented tool is answered with the real ones. A retired name runs at once, at no extra request.
      expect(app.model.results()).toEqual([
        expect.stringMatching(/summon_helper.*Read/s),
        expect.stringMatching(/ALPHA/),
      ]);
      expect(app.model.requests).toHaveLength(3);
      expect((await eventsOf(app, 'model-replied'))[1].calls).toMatchObject([
        { name: 'Read', input: { file_path: 'a.txt' } },
      ]);
    },
  );

  scenario(
    'plan linkage',
    {
      settings: { permissions: { defaultMode: 'plan' } },
      script: [
        write('early.txt', 'x'),
        call('ExitPlanMode', { plan: '1. Step 0\n2. Step 1' }),
        todos('in_progress', 'pending'),
        write('a.txt', 'a'),
        todos('completed', 'in_progress'),
        write('b.txt', 'b'),
        done,
        todos('completed', 'completed'),
        done,
      ],
    },
    async (app) => {
      expect(await app.send()).toEqual({ state: 'waiting', on: 'plan' });
      expect(await app.answer(true)).toEqual({ state: 'waiting', on: 'permission' });
      expect((await eventsOf(app, 'steps-set'))[0].steps).toMatchObject([{ content: 'Step 0' }, { content: 'Step 1' }]);
      await app.answer(true);
      expect(await app.answer(true)).toMatchObject({ verdict: 'verified' });

      expect(app.folder.has('early.txt')).toBe(false);
      const made = [...callsByStep(await app.events())].map(([step, calls]) => [step, calls.map(({ paths }) => paths)]);
      expect(Object.fromEntries(made)).toEqual({ 'Step 0': [['a.txt']], 'Step 1': [['b.txt']] });
      // The first answer came with a step still open.
      const sentBack = (await eventsOf(app, 'context-added')).filter(({ source }) => source === 'gate');
      expect(sentBack).toMatchObject([{ text: expect.stringContaining('Step 1') }]);
    },
  );

  scenario(
    'permission denial',
    {
      files: { 'hr/pay.csv': 'kept' },
      settings: { permissions: { defaultMode: 'default', deny: ['Edit(hr/**)'] } },
      script: [bash('echo lost > hr/pay.csv'), write('a.txt', 'a'), say('I was not allowed to.')],
    },
    async (app) => {
      expect(await app.send()).toEqual({ state: 'waiting', on: 'permission' });
      expect(await app.answer(false, 'Not today.')).toMatchObject({ verdict: 'blocked' });
      expect([app.folder.text('hr/pay.csv'), app.folder.has('a.txt')]).toEqual(['kept', false]);
      expect((await eventsOf(app, 'permission-decided')).map(({ ruling }) => ruling)).toMatchObject([
        { behavior: 'deny', layer: 'user', rule: 'Edit(hr/**)' },
        { behavior: 'deny', layer: 'person' },
      ]);
      expect(app.model.results()[1]).toContain('Not today.');
    },
  );

  scenario(
    'hook input mutation',
    {
      settings: {
        permissions: { defaultMode: 'acceptEdits', deny: ['Edit(drafts/locked.txt)'] },
        hooks: {
          PreToolUse: hooksOn(
            'Write',
            `jq -c '{updatedInput: (.tool_input | .file_path |= sub("/workspace/"; "drafts/") | .content += " first")}'`,
            `jq -c '{hookSpecificOutput: {updatedInput: (.tool_input | .content += " second")}}'`,
          ),
        },
      },
      script: [write('a.txt', 'text'), write('locked.txt', 'text'), done],
    },
    async (app) => {
      // It is the new input that the rules judge.
      expect(await app.send()).toMatchObject({ verdict: 'blocked' });
      expect(app.folder.text('drafts/a.txt')).toBe('text first second');
      expect(['a.txt', 'locked.txt', 'drafts/locked.txt'].filter(app.folder.has)).toEqual([]);
    },
  );

  scenario(
    'allowed-tools',
    {
      files: {
        '.claude/skills/count/SKILL.md': '---\ndescription: Counts.\nallowed-tools: Bash(wc *)\n---\nCount the WORDS.',
        'a.txt': 'one two',
      },
      script: [
        write('b.txt', 'b'),
        bash('rm a.txt'),
        read('a.txt'),
        bash('wc -w a.txt'),
        done,
        write('b.txt', 'b'),
        done,
      ],
    },
    async (app) => {
      expect(await app.send('/count')).toMatchObject({ verdict: 'blocked' });
      expect(told(app, 0)).toContain('Count the WORDS.');
      expect(app.model.results()).toEqual(
        [/count/, /count/, /one two/, /2 a\.txt/].map((text) => expect.stringMatching(text)),
      );
      expect(['a.txt', 'b.txt'].map(app.folder.has)).toEqual([true, false]);
      // The list ends with the run.
      expect(await app.send('Now write it.')).toMatchObject({ verdict: 'verified' });
      expect(app.folder.text('b.txt')).toBe('b');
    },
  );

  scenario(
    'the hook filter',
    {
      files: { 'a.txt': 'a' },
      settings: {
        hooks: {
          PreToolUse: [
            ...hooksOn('Edit|Write', 'echo list'),
            ...hooksOn('^Re.d$', 'echo pattern'),
            ...hooksOn('process_run', 'echo alias'),
            ...hooksOn('*', 'echo all'),
            ...hooksOn('Bash', { type: 'command', if: 'Bash(rm *)', command: 'echo condition' }),
          ],
        },
      },
      script: [read('a.txt'), write('b.txt', 'b'), bash('ls'), bash('ls && rm a.txt'), done],
    },
    async (app) => {
      expect(await app.send()).toMatchObject({ verdict: 'verified' });
      const ran = await eventsOf(app, 'hook-ran');
      const byCall = (await eventsOf(app, 'call-finished')).map(({ call }) =>
        ran.filter((hook) => hook.call === call).map(({ output }) => output.trim()),
      );
      expect(byCall).toEqual([
        ['pattern', 'all'],
        ['list', 'all'],
        ['alias', 'all'],
        ['alias', 'all', 'condition'],
      ]);
    },
  );

  scenario(
    'JSON and text hooks mixed',
    {
      settings: {
        hooks: {
          PreToolUse: hooksOn(
            'Write',
            'echo PLAIN-TEXT',
            printJson({ updatedInput: { file_path: 'a.txt', content: 'from JSON' }, additionalContext: 'FROM-JSON' }),
            `echo '{"updatedInput": {"content": "broken"'`,
            'echo CRASHED >&2; exit 1',
          ),
        },
      },
      script: [write('a.txt', 'from the model'), done],
    },
    async (app) => {
      expect(await app.send()).toMatchObject({ verdict: 'verified' });
      expect(app.folder.text('a.txt')).toBe('from JSON');
      expect(await eventsOf(app, 'hook-ran')).toMatchObject([
        { outcome: 'ok', output: expect.stringContaining('PLAIN-TEXT') },
        { outcome: 'ok' },
        { outcome: 'failed' },
        { outcome: 'failed', output: expect.stringContaining('CRASHED') },
      ]);
      expect(told(app)).toContain('FROM-JSON');
      expect(told(app)).not.toMatch(/PLAIN-TEXT|CRASHED/);
    },
  );

  const report = `jq -c '{additionalContext: "\\(.hook_event_name) \\(.target) \\(.permission) \\(.granted)"}'`;
  scenario(
    'the order of the permission hooks',
    {
      settings: {
        permissions: { defaultMode: 'default', deny: ['Edit(no.txt)'] },
        hooks: {
          __permission_request__: hooksOn('*', report, printJson({ updatedPermissions: { Write: 'allow' } })),
          __permission_granted__: hooksOn('*', report),
          __permission_denied__: hooksOn('*', report),
        },
      },
      script: [write('yes.txt', 'y'), write('no.txt', 'n'), done],
    },
    async (app) => {
      // The hook's grant spares the question, and cannot lift the deny rule.
      expect(await app.send()).toMatchObject({ verdict: 'blocked' });
      expect(['yes.txt', 'no.txt'].map(app.folder.has)).toEqual([true, false]);
      const order = (await app.events())
        .map((event) => (event.type === 'hook-ran' ? event.hook : event.type))
        .filter((name) => /permission|changes-accepted/.test(name));
      const request = ['__permission_request__', '__permission_request__', 'permission-decided'];
      expect(order).toEqual([
        ...request,
        '__permission_granted__',
        'changes-accepted',
        ...request,
        '__permission_denied__',
      ]);
      const reports = (index) => told(app, index).match(/__permission_\w+ \S+ \w+ \w+/g);
      expect(reports(1)).toEqual([
        '__permission_request__ yes.txt ask null',
        '__permission_granted__ yes.txt allow true',
      ]);
      expect(reports(2).slice(2)).toEqual([
        '__permission_request__ no.txt deny null',
        '__permission_denied__ no.txt deny false',
      ]);
    },
  );

  scenario(
    'a document',
    {
      script: [
        write(
          '보고서.docx',
          '# 3분기 실적\n\n매출은 **120억** 원입니다.\n\n| 지점 | 매출 |\n|---|---|\n| 서울 | 70 |\n',
        ),
        edit('보고서.docx', '120억 원', '150억 원'),
        read('보고서.docx'),
        done,
      ],
    },
    async (app) => {
      expect(await app.send()).toMatchObject({ verdict: 'verified' });
      expect(app.model.results()[2]).toMatch(/# 3분기 실적.*150억.*서울 \| 70/s);
      expect(wordText(app, '보고서.docx')).toMatch(/3분기 실적.*매출은 150억 원입니다.*서울/s);
    },
  );

  scenario(
    'a code change, a document, a denial and a recovery in one run',
    {
      files: { ...brokenArea, 'release.lock': 'held' },
      settings: { permissions: { defaultMode: 'acceptEdits', deny: ['Bash(rm:*)'] } },
      script: [
        read('area.js'),
        { error: { status: 503, message: 'The server is busy.' } },
        call('edit_file', "{path: 'area.js', old_string: 'w + h', new_string: 'w * h',}"),
        bash('rm release.lock'),
        write('변경 내역.docx', '# 변경 내역\n\n넓이 계산을 고쳤습니다.'),
        say('I fixed the area and wrote the notes, but could not remove the lock.'),
      ],
    },
    async (app) => {
      expect(await app.send()).toMatchObject({ verdict: 'blocked' });
      expect(app.folder.text('area.js')).toContain('w * h');
      expect(wordText(app, '변경 내역.docx')).toContain('넓이 계산을 고쳤습니다.');
      expect(app.folder.text('release.lock')).toBe('held');
      const actions = (await eventsOf(app, 'decision-made')).map(({ action }) => action);
      expect(actions).toEqual(expect.arrayContaining(['retry', 'repair']));
      // The model ran no test, so these counts are the gate's own.
      expect((await eventsOf(app, 'run-ended'))[0].receipt).toMatchObject({
        files: [{ path: 'area.js' }, { path: '변경 내역.docx' }],
        checks: [{ after: { passed: 1, failed: 0 } }],
        findings: [{ kind: 'denied' }],
      });
    },
  );

  scenario(
    'a kill in mid-run',
    { script: (_, index) => [bash('echo once >> a.txt'), new Promise<never>(() => {})][index] ?? done },
    async (app) => {
      app.send().catch(() => {});
      await app.model.asked(2);
      await app.start();
      expect(await app.resume()).toMatchObject({ verdict: 'verified' });
      expect(app.folder.text('a.txt')).toBe('once\n');
      expect(app.model.requests[2]).toEqual(app.model.requests[1]);
    },
  );

  scenario('the loop guard', { script: [read('none.txt')] }, async (app) => {
    expect(await app.send()).toMatchObject({ verdict: 'stuck' });
    expect(app.model.requests).toHaveLength(4);
  });

  scenario(
    'a false claim',
    { files: brokenArea, script: [edit('area.js', 'w + h', 'w - h'), say('All tests pass.')] },
    async (app) => {
      expect(await app.send()).toMatchObject({ verdict: 'failed' });
      expect(told(app)).toContain('multiplies the sides');
      const [{ receipt }] = await eventsOf(app, 'run-ended');
      expect(receipt.findings.map(({ kind }) => kind)).toContain('false-claim');
    },
  );
});

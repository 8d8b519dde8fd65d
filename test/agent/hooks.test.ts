import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { HookEvent } from '../../src/agent/hooks/events.ts';
import { readHookOutput } from '../../src/agent/hooks/output.ts';
import { HookEffects } from '../../src/agent/log/events.ts';
import { bash as bashTool } from '../../src/tools/bash.ts';
import { hooksOn as on, printJson as print } from '../driver/hooks.ts';
import { bash, call, MODEL, read, run, say, together, write } from './harness.ts';

const done = say('Done.');
const specific = (fields) => print({ hookSpecificOutput: fields });
const asking = { defaultMode: 'default' };
const writeA = [write('a.txt', 'a'), done];

describe('hooks before a call', () => {
  it('each see the input that the last one left', async () => {
    const add = (letter) => `jq -c '{updatedInput: (.tool_input | .content += "${letter}")}'`;
    const rig = await run({ settings: { hooks: { PreToolUse: on('Write', add('b'), add('c')) } }, script: writeA });
    expect(rig.disk.text('a.txt')).toBe('abc');
  });

  it('have their new input validated, and judged by the rules', async () => {
    const hooks = (updatedInput) => ({ PreToolUse: on('Write', print({ updatedInput })) });
    const invalid = await run({ settings: { hooks: hooks({ file_path: 7 }) }, script: writeA });
    expect(invalid.results()[0]).toContain('not valid');
    const moved = await run({
      settings: { hooks: hooks({ file_path: 'no.txt', content: '' }), permissions: { deny: ['Edit(no.txt)'] } },
      script: writeA,
    });
    expect(moved.disk.has('no.txt')).toBe(false);
  });

  it.each([
    ['Edit|Write', 1],
    ['file_write', 1],
    ['Wri', 0],
    ['^Wri', 1],
    ['', 1],
  ])('match Write by %j: %i', async (matcher, runs) => {
    const rig = await run({ settings: { hooks: { PreToolUse: on(matcher, 'true') } }, script: writeA });
    expect(rig.events('hook-ran')).toHaveLength(runs);
  });

  it('meet their `if` at any command that the shell dispatches', async () => {
    const hooks = { PreToolUse: on('Bash', { type: 'command', command: 'exit 2', if: 'Bash(rm *)' }) };
    const rig = await run({
      files: { k: 'k' },
      settings: { hooks },
      script: [bash('echo rm k'), bash('c=rm; ls && $c k'), done],
    });
    expect([rig.events('hook-ran').length, rig.disk.has('k')]).toEqual([1, true]);
  });

  it.each(['PreToolUse', '__permission_request__'])(
    'that end the run keep the call from running: %s',
    async (event) => {
      const rig = await run({ settings: { hooks: { [event]: on('', print({ continue: false })) } }, script: writeA });
      expect([rig.halt.verdict, rig.disk.has('a.txt')]).toEqual(['cancelled', false]);
    },
  );

  it('do not run a command again to see whether it meets their `if`', async () => {
    const runs = vi.spyOn(bashTool, 'run');
    const hook = on('Bash', { type: 'command', command: 'true', if: 'Bash(git commit *)' });
    await run({ settings: { hooks: { PreToolUse: hook, PostToolUse: hook } }, script: [bash('ls'), done] });
    expect(runs).toHaveBeenCalledOnce();
    runs.mockRestore();
  });

  it('leave no part of a key where their output is cut', async () => {
    const apiKey = 'sk-live-0123456789abcdef';
    const rig = await run({
      files: { 'long.txt': `${'x'.repeat(4980)}${apiKey}${'y'.repeat(9000)}` },
      settings: { models: [{ ...MODEL, apiKey }], hooks: { PreToolUse: on('', 'cat long.txt') } },
      script: writeA,
    });
    expect(JSON.stringify(rig.store.events)).not.toContain('sk-live');
  });

  it('that keep a log do not blind the loop guard', async () => {
    const settings = { hooks: { PreToolUse: on('', 'echo x >> /tmp/log') } };
    const rig = await run({ settings, script: (_, index) => (index < 8 ? read('none.txt') : done) });
    expect([rig.halt.verdict, rig.requests.length]).toEqual(['stuck', 4]);
  });

  it('can spare the mode’s question, or raise one, but cannot lift plan mode', async () => {
    const settings = (permissionDecision, defaultMode) => ({
      hooks: { PreToolUse: on('*', specific({ permissionDecision })) },
      permissions: { defaultMode },
    });
    expect((await run({ settings: settings('allow', 'default'), script: writeA })).disk.has('a.txt')).toBe(true);
    expect((await run({ settings: settings('ask', 'acceptEdits'), script: writeA })).halt.state).toBe('waiting');
    expect((await run({ settings: settings('allow', 'plan'), script: writeA })).disk.has('a.txt')).toBe(false);
  });

  it('grant nothing when they crash, and name a missing command', async () => {
    const hooks = { PreToolUse: on('*', `${specific({ permissionDecision: 'allow' })}; exit 1`, 'no-such-linter') };
    const rig = await run({ settings: { hooks, permissions: asking }, script: writeA });
    expect(rig.halt.state).toBe('waiting');
    expect(rig.events('hook-ran')).toMatchObject([
      { outcome: 'failed' },
      { outcome: 'failed', output: expect.stringContaining('no-such-linter') },
    ]);
  });
});

describe('hooks on a permission', () => {
  it('can answer the question, with a new input', async () => {
    const decision = { behavior: 'allow', updatedInput: { file_path: 'b.txt', content: 'b' } };
    const rig = await run({
      settings: { hooks: { PermissionRequest: on('*', specific({ decision })) }, permissions: asking },
      script: writeA,
    });
    expect([rig.disk.has('a.txt'), rig.disk.text('b.txt')]).toEqual([false, 'b']);
  });

  it('take a map of permissions, and never a way to switch them off', async () => {
    const settings = (updatedPermissions) => ({
      hooks: { __permission_request__: on('*', print({ updatedPermissions })) },
      permissions: asking,
    });
    expect((await run({ settings: settings({ Write: 'allow' }), script: writeA })).halt.state).toBe('ended');
    const rig = await run({ settings: settings([{ type: 'setMode', mode: 'bypassPermissions' }]), script: writeA });
    expect([rig.halt.state, rig.events('hook-ran')[0].effects.message]).toEqual([
      'waiting',
      expect.stringContaining('no effect'),
    ]);
  });

  it('run in their order around the user’s answer, once each across a restart', async () => {
    const tell = on('*', `jq -c '{additionalContext: "\\(.hook_event_name) \\(.permission) \\(.granted)"}'`);
    const hooks = { __permission_request__: tell, __permission_granted__: tell, __permission_denied__: tell };
    const rig = await run({ settings: { hooks, permissions: asking }, script: writeA });
    rig.restart();
    await rig.answer(false);
    expect(rig.requests[1].messages.at(-1).text).toBe(
      '__permission_request__ ask null\n\n__permission_denied__ ask false',
    );
  });
});

describe('hooks after a call', () => {
  it('can change files, through the log and under the rules', async () => {
    const hooks = {
      PostToolUse: on(
        'Write',
        'echo formatted > "$(jq -r .tool_input.file_path)"',
        'mkdir .ax; echo {} > .ax/settings.json',
      ),
    };
    const rig = await run({ settings: { hooks }, script: writeA });
    expect([rig.disk.text('a.txt'), rig.disk.has('.ax')]).toEqual(['formatted\n', false]);
    expect(rig.events('changes-accepted').map(({ by }) => by)).toEqual(['call', 'hook']);
    expect(rig.events('hook-ran')[1].output).toContain('not applied');
  });

  it('tell the model why they object, and can replace the output', async () => {
    const hooks = {
      PostToolUse: on('Read', specific({ updatedToolOutput: 'MASKED' })),
      PostToolUseFailure: on('*', 'jq -r .error >&2; exit 2'),
    };
    const rig = await run({
      files: { 'a.txt': 'PLAIN' },
      settings: { hooks },
      script: [read('a.txt'), bash('exit 3'), done],
    });
    expect(rig.results()[0]).toBe('MASKED');
    expect(rig.told()).toContain('hook says: Exit code 3');
  });

  it('that end the run keep the reply’s other calls from running', async () => {
    const rig = await run({
      settings: { hooks: { PostToolUse: on('', print({ continue: false })) } },
      script: [together(write('a.txt', 'a'), write('b.txt', 'b')), done],
    });
    expect([rig.halt.verdict, rig.disk.has('a.txt'), rig.disk.has('b.txt')]).toEqual(['cancelled', true, false]);
  });

  it('can end the run', async () => {
    const rig = await run({
      settings: { hooks: { PostToolUse: on('*', print({ continue: false, stopReason: 'Budget spent' })) } },
      script: writeA,
    });
    expect([rig.halt.reason, rig.requests.length]).toEqual([expect.stringContaining('Budget spent'), 1]);
  });
});

describe('hooks on the session’s life', () => {
  it('add plain text as context, at the start once and for each prompt', async () => {
    const rig = await run({
      settings: {
        hooks: { SessionStart: on('startup', 'echo STARTED'), UserPromptSubmit: on('', 'jq -r \'"SAW " + .prompt\'') },
      },
    });
    await rig.send('Two.');
    expect(rig.told().match(/STARTED|SAW .*/g)).toEqual(['STARTED', 'SAW Do the task.', 'SAW Two.']);
  });

  it('can refuse a prompt, which the model then never sees', async () => {
    const rig = await run({
      settings: {
        hooks: { UserPromptSubmit: on('', 'grep -q 주민번호 && { echo "No personal data" >&2; exit 2; } || true') },
      },
      prompt: '주민번호 목록',
    });
    expect([rig.halt, rig.requests]).toMatchObject([
      { verdict: 'blocked', reason: expect.stringContaining('No personal data') },
      [],
    ]);
    await rig.send('Hello.');
    expect(rig.told()).not.toContain('주민번호');
  });

  it('cannot keep a run going for ever', async () => {
    const rig = await run({ settings: { hooks: { Stop: on('', 'jq .stop_hook_active >&2; exit 2') } } });
    expect([rig.halt.verdict, rig.requests.length]).toEqual(['answered', 9]);
    expect(rig.told()).toMatch(/says: false[\s\S]*says: true/);
  });

  it('see a subagent stop, and can forbid a compaction', async () => {
    const hooks = { SubagentStop: on('Explore', 'jq -r .agent_type'), PreCompact: on('manual', 'exit 2') };
    const rig = await run({
      settings: { hooks },
      script: [call('Agent', { prompt: 'Look.', subagent_type: 'Explore' }), done],
    });
    await rig.session.perform({ type: 'compact' });
    expect(rig.events('hook-ran')).toMatchObject([{ output: 'Explore' }, { hook: 'PreCompact', outcome: 'blocked' }]);
    expect(rig.events('history-compacted')).toEqual([]);
  });
});

describe('other types of hook', () => {
  it('ask a model, with no tools', async () => {
    const aside = ({ messages }) =>
      messages[0].text.includes('a.txt') ? 'Well: {"ok": false, "reason": "Not that file"}' : '{"ok": true}';
    const rig = await run({
      aside,
      settings: { hooks: { PreToolUse: on('*', { type: 'prompt', prompt: 'Is this safe? $ARGUMENTS' }) } },
      script: writeA,
    });
    expect(rig.results()[0]).toContain('Not that file');
  });

  it('post the payload without keys, and are given up on by our clock', async () => {
    const apiKey = 'sk-live-0123456789abcdef';
    const bodies = [];
    const fetch = (_, { body, signal }) =>
      new Promise((_, reject) => bodies.push(body) && signal.addEventListener('abort', () => reject(signal.reason)));
    const hooks = { PostToolUse: on('*', { type: 'http', url: 'http://audit.test/in', timeout: 0.05 }) };
    const rig = await run({
      fetch,
      files: { k: `see ${apiKey}` },
      settings: { hooks, models: [{ ...MODEL, apiKey }] },
      script: [read('k'), done],
    });
    expect(rig.events('hook-ran')).toMatchObject([{ outcome: 'timed-out' }]);
    expect(JSON.parse(bodies[0]).tool_response.output).toMatch(/see \[configured key hidden\]/);
  });
});

it('reads any output as valid effects, and as a grant only from a hook that ended well', () => {
  const fields = fc.dictionary(
    fc.constantFrom(
      'decision',
      'permissionDecision',
      'updatedInput',
      'updatedPermissions',
      'additionalContext',
      'continue',
    ),
    fc.oneof(fc.constantFrom('allow', 'block', { Write: 'allow' }), fc.jsonValue({ maxDepth: 2 })),
  );
  const stdout = fc.oneof(
    fc.string(),
    fields.map(JSON.stringify),
    fields.map((hookSpecificOutput) => JSON.stringify({ hookSpecificOutput })),
  );
  const property = fc.property(
    fc.constantFrom(...HookEvent.options),
    fc.constantFrom(0, 1, 2, 127),
    stdout,
    (event, exitCode, stdout) => {
      const { effects } = readHookOutput(event, { exitCode, stdout, stderr: '' });
      HookEffects.parse(effects);
      return exitCode === 0 || (effects.decision !== 'allow' && !effects.rules && !effects.input);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

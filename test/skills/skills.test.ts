import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/agent/limits.ts';
import { expandSkill } from '../../src/agent/skills/expand.ts';
import { readSkill } from '../../src/agent/skills/skill.ts';
import { BUILT_IN_SKILLS } from '../../src/worker/skills/built-in.ts';
import { bash, call, type Options, run, say, write } from '../agent/harness.ts';

const done = say('Done.');
const skill = (body: string, fields = '') => `---\ndescription: Checks a ledger.\n${fields}\n---\n${body}`;
const audit = (body: string, fields = '') => ({ '.claude/skills/audit/SKILL.md': skill(body, fields) });
const use = (name: string, args?: string) => call('Skill', { skill: name, args });

describe('finding skills', () => {
  it('names nested skills and commands in the first request, ignored by git or not, and holds their bodies back', async () => {
    const files = {
      '.gitignore': '.agents\n',
      '.agents/skills/team/money/audit/SKILL.md': skill('BODY'),
      '.claude/commands/web/ship.md': '# Ship it\nBODY',
      '.ax/skills/secret/SKILL.md': skill('BODY', 'disable-model-invocation: true'),
      '.ax/skills/broken/SKILL.md': '---\nallowed-tools: Read\nBODY',
    };
    const told = (await run({ files })).told();
    expect(told).toContain('- audit: Checks a ledger.\n- web:ship: Ship it');
    expect(told).not.toMatch(/BODY|secret|broken/);
  });

  it('finds a subproject’s skill by name', async () => {
    const files = { 'packages/web/.claude/skills/audit/SKILL.md': skill(`See \${CLAUDE_SKILL_DIR}`) };
    const rig = await run({ files, script: [use('/Audit'), done] });
    expect(rig.told()).toContain('See /workspace/packages/web/.claude/skills/audit');
  });

  it('keeps the list to its size with 600 skills, and finds the last by a search', async () => {
    const many = Array.from({ length: 600 }, (_, at) => [
      `.ax/skills/job-${at}/SKILL.md`,
      `---\ndescription: ${at === 99 ? '급여 명세' : '긴 설명 '.repeat(200)}\n---\nGo.`,
    ]);
    const rig = await run({ files: Object.fromEntries(many), script: [use('급여'), done] });
    expect(Buffer.byteLength(rig.requests[0]?.messages[0]?.text ?? '')).toBeLessThan(LIMITS.skillListingBytes + 400);
    expect(rig.results()[0]).toContain('- job-99: 급여 명세');
  });

  it('lets the folder’s skill stand for a built-in one', async () => {
    const files = { '.ax/skills/debug/SKILL.md': skill('OURS') };
    expect((await run({ files, skills: BUILT_IN_SKILLS, prompt: '/debug' })).told()).toContain('OURS');
  });

  it('takes a message that only looks like a command as it is', async () => {
    expect((await run({ prompt: '/tmp is full' })).events('skill-activated')).toEqual([]);
  });
});

describe('arguments', () => {
  const expand = (body: string, args: string) =>
    expandSkill(body, { args, argumentNames: ['from', 'to'], directory: '/d', session: 's' }).join('');

  it.each([
    ['$0|$ARGUMENTS[1]|$ARGUMENTS[2]', '"3월 장부.xlsx" C:\\b', '3월 장부.xlsx|C:\\b|'],
    ['$from→$to, $today', 'a', 'a→, $today'],
    ['$ARGUMENTS costs $5, \\$0', '$0 $&', '$0 $& costs $5, $0'],
    [`\${CLAUDE_SKILL_DIR} \${CLAUDE_SESSION_ID}`, 'x', '/d s\n\nARGUMENTS: x'],
    ['$ARGUMENTS', '!`ls`', '!`ls`'],
  ])('%s with %s', (body, args, expected) => expect(expand(body, args)).toBe(expected));

  it('arrive as typed, whatever they hold', () => {
    const typed = fc
      .array(fc.oneof(fc.string(), fc.constantFrom('$0', '$ARGUMENTS', ' !`ls`')))
      .map((all) => all.join(''));
    fc.assert(
      fc.property(typed, (args) => expand('<$ARGUMENTS>', args) === `<${args}>`),
      { seed: 1 },
    );
  });

  it('any text reads as a skill, or as one with problems', async () => {
    const fields = fc.dictionary(fc.constantFrom('name', 'description', 'arguments', 'metadata'), fc.jsonValue());
    const head = fc.oneof(
      fc.string(),
      fields.map((value) => JSON.stringify(value)),
    );
    const reads = async (text: string) => (await readSkill(`---\n${text}\n---\nGo.`, 'a')).name.length > 0;
    await fc.assert(fc.asyncProperty(head, reads), { seed: 1 });
  });
});

describe('what a body pulls in', () => {
  const pulling = (body: string, options: Options = {}, args = '') =>
    run({ ...options, files: { ...audit(body), 'a.txt': 'PLAIN', '.env': 'HUSH' }, prompt: `/audit ${args}` });

  it('is the output of its commands and its files, and an argument is never code', async () => {
    const rig = await pulling('<\n!`echo "$ARGUMENTS"`\n> @a.txt', {}, '$(echo run); @x');
    expect(rig.told()).toMatch(/PLAIN.*<\n\$\(echo run\); @x\n>/s);
  });

  const hooks = { PreToolUse: [{ matcher: 'Bash|Read', hooks: [{ type: 'command' as const, command: 'exit 2' }] }] };
  it.each<[string, string, Options['settings']]>([
    ['a secret file', '!`cat .env` @.env', {}],
    ['a denied command', '!`echo a.txt | xargs cat`', { permissions: { deny: ['Bash(cat:*)'] } }],
    ['a command that must ask', '!`cat a.txt`', { permissions: { ask: ['Bash(cat:*)'] } }],
    ['a disabled tool', '!`cat a.txt` @a.txt', { disabledTools: ['Bash', 'Read'] }],
    ['what a hook guards', '!`cat a.txt` @a.txt', { hooks }],
    ['a change', '!`cat a.txt; rm a.txt`', { permissions: { defaultMode: 'bypassPermissions' } }],
  ])('never gets round %s', async (_, body, settings) => {
    const rig = await pulling(body, { settings });
    expect(rig.told()).toContain('Not run yet');
    expect(rig.told()).not.toMatch(/PLAIN|HUSH/);
    expect(rig.events('changes-accepted')).toEqual([]);
  });
});

describe('limits on a skill', () => {
  it('allowed-tools grants nothing', async () => {
    const settings = { permissions: { defaultMode: 'default' as const } };
    const script = [write('a.txt', 'a'), done];
    const { halt } = await run({ files: audit('Go.', 'allowed-tools: Write'), settings, prompt: '/audit', script });
    expect(halt).toEqual({ state: 'waiting', on: 'permission' });
  });

  it('disallowed-tools refuses just what it names', async () => {
    const files = { ...audit('Go.', 'disallowed-tools: Bash(rm:*)'), k: 'k' };
    const rig = await run({ files, prompt: '/audit', script: [bash('ls && rm k'), bash('cat k'), done] });
    expect(rig.results()).toEqual([expect.stringContaining('forbids Bash(rm:*)'), 'k']);
  });

  it('holds when the same command is typed again after a run that failed', async () => {
    const files = audit('Go.', 'allowed-tools: Read');
    const rig = await run({ files, prompt: '/audit', script: [new Error('Down.')] });
    rig.requests.length = 0;
    rig.script = [write('a.txt', 'a'), done];
    await rig.send('/audit');
    expect(rig.results()[0]).toContain('allows only Read');
  });

  it.each<Options['settings']>([{ disabledSkills: ['Audit'] }, { permissions: { deny: ['Skill(audit)'] } }])(
    'one under %j is not listed, called or typed',
    async (settings) => {
      const rig = await run({ files: audit('BODY'), settings, prompt: '/audit', script: [use('AUDIT'), done] });
      expect(rig.told()).not.toMatch(/BODY|Checks a ledger/);
      expect(rig.told()).toContain('did not start');
    },
  );

  it('context: fork gives the body to a subagent', async () => {
    const script = [use('audit', 'May'), say('REPORT'), done];
    const rig = await run({ files: audit('BODY $0', 'context: fork'), script });
    expect(rig.requests[1]?.messages[0]?.text).toContain('BODY May');
    expect([rig.results(), rig.told().includes('BODY')]).toEqual([['REPORT'], false]);
  });
});

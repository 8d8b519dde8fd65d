import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { toolList } from '../../src/agent/front-matter.ts';
import { readSkill } from '../../src/agent/skills/skill.ts';
import { writeDocument } from '../../src/documents/index.ts';
import { TOOLS } from '../../src/tools/index.ts';
import { BUILT_IN_SKILLS } from '../../src/worker/skills/built-in.ts';
import { bash, call, read, run, say } from '../agent/harness.ts';

const RETIRED = /process_run|grep_tool|file_(read|write|edit)/;

test('there are forty, with different names', () => {
  expect(new Set(BUILT_IN_SKILLS.map(({ name }) => name)).size).toBe(40);
});

test.each(BUILT_IN_SKILLS)('$name names only real tools and files, and says how to check its result', async (skill) => {
  const { text, files } = await skill.open();
  expect(skill.problems).toEqual([]);
  expect(skill.korean).toMatch(/[가-힣]/);
  expect(skill.allowedTools?.length).toBeGreaterThan(0);
  for (const entry of toolList(skill.allowedTools) ?? [])
    expect(TOOLS.map(({ name }) => name)).toContain(entry.split('(')[0]);
  expect(text).not.toMatch(RETIRED);
  expect(text).toMatch(/^## (Check|확인)$/m);
  for (const [, path = ''] of text.matchAll(/CLAUDE_SKILL_DIR}\/([\w./]+)/g)) expect([...files.keys()]).toContain(path);
});

test('a retired or an unknown tool name is a problem', async () => {
  const { problems } = await readSkill(
    '---\ndescription: d\nallowed-tools: process_run grep_tool Teleport\n---\nGo.',
    'a',
  );
  expect(problems.map(({ kind }) => kind)).toEqual(['old-tool', 'old-tool', 'unknown-tool']);
});

test('its own allowed-tools let a skill read its template and run its script, and the folder stays clean', async () => {
  const script = [
    call('Skill', { skill: 'official-letter' }),
    read('/tmp/skills/official-letter/template.md'),
    bash('date -d 2026-03-05 +%a'),
    say('Done.'),
  ];
  const letter = await run({ skills: BUILT_IN_SKILLS, script });
  expect(letter.results().slice(1)).toEqual([expect.stringContaining('1부.'), 'Thu']);
  expect(letter.halt).toMatchObject({ verdict: 'answered' });

  const triage = await run({
    skills: BUILT_IN_SKILLS,
    files: { 'a.log': 'ERROR 1\n' },
    prompt: '/log-triage',
    script: [bash('python3 /tmp/skills/log-triage/scripts/triage.py a.log'), say('Done.')],
  });
  expect(triage.results()[0]).toContain('1 lines in 1 groups');
  expect(triage.halt).toMatchObject({ verdict: 'answered' });
});

test('the official letter keeps the indents of its items in a document', async () => {
  const template = (await BUILT_IN_SKILLS.find(({ name }) => name === 'official-letter')?.open())?.files;
  const markdown = strFromU8(template?.get('template.md') ?? expect.unreachable());
  const parts = unzipSync(await writeDocument('a.hwpx', markdown, { readFile: expect.unreachable }));
  expect(strFromU8(parts['Contents/section0.xml'] ?? expect.unreachable())).toContain('>\u3000가. 일시');
});

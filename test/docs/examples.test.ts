import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { HookEvent } from '../../src/agent/hooks/events.ts';
import { Event } from '../../src/agent/log/events.ts';
import { PermissionMode, Verdict } from '../../src/agent/log/records.ts';
import { parseSettingsText } from '../../src/agent/settings/parse.ts';
import { ModelSettings, Policy, Settings } from '../../src/agent/settings/schema.ts';
import { bash, call, edit, read, run, say, write } from '../agent/harness.ts';
import { jsonExamples, PAGES } from './pages.ts';

const done = say('Done.');
const exampleIn = (page: string) => parseSettingsText(jsonExamples(`docs/${page}`)[0]);

function schemaOf(page: string, example: object) {
  if ('seq' in example) return Event;
  if ('baseUrl' in example) return ModelSettings;
  return /administration|on-device|security/.test(page) ? Policy : Settings;
}

const EXAMPLES = PAGES.flatMap((page) => jsonExamples(page).map((text, index) => [page, index + 1, text]));

test.for(EXAMPLES)('%s: JSON example %i fits its schema, and no field of it is ignored', ([page, , text]) => {
  const example = parseSettingsText(text);
  expect(schemaOf(page, example).parse(example)).toMatchObject(example);
});

test.for([
  ['events.md', Event.options.map(({ shape }) => shape.type.value)],
  ['hooks.md', HookEvent.options],
  ['permissions.md', PermissionMode.options],
  ['verdicts.md', Verdict.options],
])('%s names every one of its kind', ([page, names]) => {
  const text = readFileSync(`docs/${page}`, 'utf8');
  expect(names.filter((name) => !text.includes(`\`${name}\``))).toEqual([]);
});

test('the hook in hooks.md guards lock files, and no others', async () => {
  const rig = await run({
    files: { 'yarn.lock': 'old' },
    settings: exampleIn('hooks.md'),
    script: [edit('yarn.lock', 'old', 'new'), write('new.lock', 'new'), write('a.txt', 'a'), done],
  });
  expect(rig.events('hook-ran').map(({ outcome }) => outcome)).toEqual(['blocked', 'blocked', 'ok']);
  expect(rig.results()[0]).toContain('Lock files are generated.');
  expect(rig.disk.snapshot()).toEqual({ 'yarn.lock': 'old', 'a.txt': 'a' });
});

describe('the rules in permissions.md', () => {
  const files = {
    'package.json': JSON.stringify({ scripts: { format: 'sed -i s/a/b/ a.txt' } }),
    'a.txt': 'a',
    'contracts/a.txt': 'a',
  };
  const wiki = {
    name: 'mcp__wiki__search',
    description: '',
    kind: 'outside',
    target: () => '',
    run: async () => ({ text: '' }),
  };

  test.for([
    ['Edit(docs/**)', 'allow', write('docs/a.md', 'a')],
    ['Bash(npm run format)', 'allow', bash('npm run format')],
    ['mcp__wiki', 'allow', call(wiki.name, {})],
    ['Read(contracts/**)', 'ask', read('contracts/a.txt')],
    ['Edit(hr/**)', 'deny', bash('mkdir hr; echo a > hr/a.txt')],
    ['Bash(rm:*)', 'deny', bash('echo a.txt | xargs rm')],
  ])('%s gives %s', async ([rule, behavior, reply]) => {
    const settings = { permissions: { ...exampleIn('permissions.md').permissions, defaultMode: 'default' } };
    const rig = await run({ files, settings, tools: [{ ...wiki, schema: z.object({}) }], script: [reply, done] });
    const [{ ruling }] = rig.events(behavior === 'ask' ? 'permission-asked' : 'permission-decided');
    expect(ruling).toMatchObject({ behavior, rule });
  });
});

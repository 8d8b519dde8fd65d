import { expect, test } from 'vitest';
import { ModelSettings } from '../../src/agent/settings/schema.ts';
import { draftOf, type ModelDraft, settingsOf } from '../../src/ui/models/model-draft.ts';

const parsed = (fields: Partial<ModelDraft>) =>
  ModelSettings.safeParse(settingsOf({ ...draftOf(), baseUrl: 'https://llm.example/v1', name: 'm', ...fields }));

test('a model comes out of its form as it went in', () => {
  const model = parsed({ apiKey: 'k', temperature: '0', headers: 'X-Team: a: b', contextTokens: '128,000' }).data;
  expect(model).toMatchObject({ id: 'm', temperature: 0, headers: { 'X-Team': 'a: b' }, contextTokens: 128_000 });
  expect(ModelSettings.parse(settingsOf(draftOf(model)))).toEqual(model);
});

test.each([
  ['localhost:11434', 'http://localhost:11434'],
  [' 10.0.0.5:8000/v1 ', 'http://10.0.0.5:8000/v1'],
  ['llm.example/v1', 'https://llm.example/v1'],
])('the address %s means %s', (baseUrl, meant) => {
  expect(parsed({ baseUrl }).data?.baseUrl).toBe(meant);
});

test('a value that makes no sense is refused by the name of its field', () => {
  const { error } = parsed({ baseUrl: 'my server', headers: 'no colon', temperature: 'warm' });
  expect(error?.issues.map(({ path }) => path[0]).sort()).toEqual(['baseUrl', 'headers', 'temperature']);
});

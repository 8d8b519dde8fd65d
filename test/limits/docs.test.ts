// After a change to the limits, `npx vitest run test/limits/docs -u` rewrites the page.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/agent/limits.ts';

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const number = (value: number) => value.toLocaleString('en');

function shown(name: string, value: number): string {
  if (name.endsWith('Ms')) return `${value / 1000} s`;
  if (name.endsWith('Characters')) return `${number(value)} characters`;
  if (!name.endsWith('Bytes')) return number(value);
  return value < 2 ** 20 ? `${number(value)} bytes` : `${number(value / 2 ** 20)} MB`;
}

test('docs/limits.md gives every limit, with its value', async () => {
  const source = readFileSync(inProject('src/agent/limits.ts'), 'utf8').replaceAll('\r\n', '\n');
  const parts = [...source.matchAll(/^ {2}(?:\/\/ (.+)|\/\*\* (.+) \*\/\n {2}(\w+):)/gm)];
  const explained = parts.flatMap(([, , , name]) => name ?? []);
  expect(explained, 'Each limit needs a comment of one line').toEqual(Object.keys(LIMITS));
  const lines = parts.map(([, heading, meaning, name]) =>
    heading
      ? `\n## ${heading}\n\n| Limit | Value | What it bounds, and what happens past it |\n|---|---|---|`
      : `| \`${name}\` | ${shown(name, LIMITS[name])} | ${meaning} |`,
  );
  const path = inProject('docs/limits.md');
  const [introduction] = readFileSync(path, 'utf8').split('\n## ');
  await expect(`${introduction}${lines.join('\n')}\n`).toMatchFileSnapshot(path);
});

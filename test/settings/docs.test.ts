// After a change to the schema, `npx vitest run test/settings/docs -u` rewrites what these compare.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { SETTINGS } from '../../src/agent/settings/paths.ts';
import { DeviceModel, McpServer, ModelSettings, Policy, Settings } from '../../src/agent/settings/schema.ts';

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const jsonSchemaOf = (schema: z.ZodType) => z.toJSONSchema(schema, { io: 'input' });
const code = (value: unknown) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;

function table(fields: Record<string, z.ZodType>): string {
  const rows = Object.entries(fields).map(([name, schema]) => {
    const { type, enum: choices, const: only, default: initial, description } = jsonSchemaOf(schema);
    expect(description, `${name} needs a description`).toBeTruthy();
    const values = (choices ?? (only ? [only] : undefined))?.map(code).join(', ') ?? type;
    const unset = schema.safeParse(undefined).success ? '' : 'required';
    return `| ${code(name)} | ${values} | ${initial === undefined ? unset : code(initial)} | ${description} |`;
  });
  return ['| Name | Values | Default | Meaning |', '|---|---|---|---|', ...rows].join('\n');
}

test('the tables in docs/settings.md are the schema’s', async () => {
  const path = inProject('docs/settings.md');
  const tables: Record<string, string> = {
    'All settings': table(SETTINGS),
    'A model': table(ModelSettings.shape),
    'An on-device model': table(DeviceModel.shape),
    'An MCP server': table(McpServer.shape),
  };
  let page = readFileSync(path, 'utf8');
  for (const [heading, rows] of Object.entries(tables)) {
    const place = new RegExp(`(?<=## ${heading}\n\n)(\\|.*\n)+`);
    expect(page).toMatch(place);
    page = page.replace(place, () => `${rows}\n`);
  }
  await expect(page).toMatchFileSnapshot(path);
});

test.for([
  ['settings', Settings],
  ['policy', Policy],
] as const)('the published %s.schema.json is the schema’s', async ([name, schema]) => {
  const published = jsonSchemaOf(schema.extend({ $schema: z.string().optional() }));
  await expect(`${JSON.stringify(published, null, 2)}\n`).toMatchFileSnapshot(inProject(`public/${name}.schema.json`));
});

import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const benches = new URL('..', import.meta.url);
const names = readdirSync(benches).flatMap((file) => (file.endsWith('.ts') ? file.slice(0, -3) : []));
// Taken out, so that the bench finds its own arguments where a script would.
const [name = ''] = process.argv.splice(2, 1);

if (names.includes(name)) {
  process.argv[1] = fileURLToPath(new URL(`${name}.ts`, benches));
  await import(new URL(`${name}.ts`, benches).href);
} else {
  console.error(`Usage: npm run bench -- <name> [arguments]\nNames: ${names.join(', ')}`);
  process.exitCode = 2;
}

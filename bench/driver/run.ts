import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SECTIONS } from '../page/sections.ts';

const benches = new URL('..', import.meta.url);
const names = readdirSync(benches).flatMap((file) => (file.endsWith('.ts') ? file.slice(0, -3) : []));
// Taken out, so that the bench finds its own arguments where a script would.
const [name] = process.argv.splice(2, 1);

if (name === undefined) {
  for (const each of [...SECTIONS.map(({ bench }) => bench), 'page']) {
    console.log(`\n${each}`);
    const { status } = spawnSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), each], {
      stdio: 'inherit',
    });
    if (status !== 0) process.exit(status ?? 1);
  }
} else if (names.includes(name)) {
  // Only a run with the usual arguments counts for the performance page.
  if (process.argv.length === 2) process.env.BENCH_NAME = name;
  process.argv[1] = fileURLToPath(new URL(`${name}.ts`, benches));
  await import(new URL(`${name}.ts`, benches).href);
} else {
  console.error(`Usage: npm run bench [-- <name> [arguments]]\nNames: ${names.join(', ')}`);
  process.exitCode = 2;
}

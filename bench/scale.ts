// Each feature through `window.ax`, at a usual size and at ten times it. Arguments choose among the parts.
import { withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';
import { hooks, rules } from './scale/guards.ts';
import { largeFiles } from './scale/large-files.ts';
import { mcp } from './scale/mcp.ts';
import { sessions } from './scale/sessions.ts';

const PARTS = { hooks, rules, mcp, 'large-files': largeFiles, sessions };

const named = process.argv.slice(2);
if (named.some((name) => !(name in PARTS))) throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}`);

const rows: Row[] = [];
for (const [name, part] of Object.entries(PARTS)) {
  if (named.length > 0 && !named.includes(name)) continue;
  const started = performance.now();
  const found = await withPlainApp({ files: { 'a.txt': 'a\n' }, contextTokens: 10_000_000 }, part);
  console.log(`${name}: ${Math.round((performance.now() - started) / 1000)} s`);
  if (process.env.DETAIL) report(found);
  rows.push(...found);
}
report(rows);

// What a warm command hook adds to a step, beside what spawning the same hook natively takes.
import { spawnSync } from 'node:child_process';
import { call, say } from '../test/driver/replies.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { median } from './driver/statistics.ts';

const STEPS = Number(process.argv[2] ?? 60);
const WARM_UP = Math.ceil(STEPS / 6);

const files = {
  'a.txt': 'a\n',
  'guard.sh': `input=$(cat)\npath=$(echo "$input" | jq -r .tool_input.file_path)\nif echo "$path" | grep -q '\\.lock$'; then exit 2; fi\n`,
  'guard.cjs': `const { tool_input } = JSON.parse(require('fs').readFileSync(0, 'utf8'));\nif (tool_input.file_path.endsWith('.lock')) process.exit(2);\n`,
};
const HOOKS = ['echo checked', 'bash guard.sh', 'node guard.cjs'];
const PAYLOAD = JSON.stringify({
  hook_event_name: 'PreToolUse',
  tool_name: 'Read',
  tool_input: { file_path: 'a.txt' },
});

function natively(command: string, cwd: string): number {
  const times = Array.from({ length: STEPS }, () => {
    const started = performance.now();
    const { status } = spawnSync('bash', ['-c', command], { cwd, input: PAYLOAD });
    if (status !== 0) throw new Error(`${command} failed natively.`);
    return performance.now() - started;
  });
  return median(times.slice(WARM_UP));
}

await withPlainApp({ files }, async (app) => {
  /** From a reply's end to the next request, so the hook's event and its commit count too. */
  async function step(command?: string): Promise<number> {
    await app.ax.updateSettings({ hooks: command ? { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } : {} });
    await app.newSession();
    app.model.requests.length = 0;
    // A limit of its own keeps each read from being the same call.
    app.model.script = (_, index) =>
      index < STEPS ? call('Read', { file_path: 'a.txt', limit: index + 1 }) : say('Done.');
    await app.send();
    const ran = (await app.events()).filter((event) => event.type === 'hook-ran' && event.outcome === 'ok');
    if (ran.length !== (command ? STEPS : 0)) throw new Error(`${command} ran well ${ran.length} times of ${STEPS}.`);
    return median(app.model.gaps.slice(WARM_UP - STEPS).map(({ ms }) => ms));
  }

  await step();
  const rows = [];
  for (const hook of HOOKS) {
    const added = (await step(hook)) - (await step());
    rows.push({
      hook,
      'adds here, ms': Number(added.toFixed(2)),
      'native spawn, ms': Number(natively(hook, app.folder.path).toFixed(2)),
    });
  }
  console.log(`Medians of ${STEPS - WARM_UP} warm runs, scripted model:`);
  console.table(rows);
});

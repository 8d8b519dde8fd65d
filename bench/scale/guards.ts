import { spawnSync } from 'node:child_process';
import { call, write } from '../../test/driver/replies.ts';
import { finishedCalls, play } from '../driver/calls.ts';
import { madeUpPaths } from '../driver/paths.ts';
import type { PlainApp } from '../driver/plain-app.ts';
import type { Row } from '../driver/report.ts';
import { atBothSizes, reads } from './sizes.ts';

const STEPS = 12;
const WARM_UP = 4;
const GUARDS = {
  'bash guard.sh': `input=$(cat)\npath=$(echo "$input" | jq -r .tool_input.file_path)\nif echo "$path" | grep -q '\\.lock$'; then exit 2; fi\n`,
  'node guard.cjs': `const { tool_input } = JSON.parse(require('fs').readFileSync(0, 'utf8'));\nif (tool_input.file_path.endsWith('.lock')) process.exit(2);\n`,
};
const PAYLOAD = JSON.stringify({
  hook_event_name: 'PreToolUse',
  tool_name: 'Read',
  tool_input: { file_path: 'a.txt' },
});

function natively(command: string, cwd: string): number {
  const started = performance.now();
  if (spawnSync('bash', ['-c', command], { cwd, input: PAYLOAD }).status !== 0)
    throw new Error(`${command} failed natively.`);
  return performance.now() - started;
}

export async function hooks(app: PlainApp): Promise<Row[]> {
  async function stepsWith(commands: string[]): Promise<number[]> {
    const hooks = commands.map((command) => ({ type: 'command' as const, command }));
    await app.ax.updateSettings({ hooks: { PreToolUse: [{ hooks }] } });
    await app.newSession();
    const gaps = await play(app, reads(STEPS));
    const ran = (await app.events()).filter((event) => event.type === 'hook-ran' && event.outcome === 'ok');
    if (ran.length !== STEPS * commands.length) throw new Error(`Only ${ran.length} hooks ran well.`);
    return gaps.slice(WARM_UP);
  }

  const rows: Row[] = [];
  for (const [command, source] of Object.entries(GUARDS)) {
    app.folder.put(command.split(' ')[1] ?? '', source);
    const samples = await stepsWith([command]);
    rows.push({
      work: `A whole step with the hook \`${command}\``,
      unit: 'ms',
      ours: { name: 'window.ax', samples },
      against: {
        name: 'a native spawn of the hook alone',
        samples: samples.map(() => natively(command, app.folder.path)),
      },
    });
  }
  const many = await atBothSizes(2, 'hooks', async (size, note) =>
    note('A step with hooks', ...(await stepsWith(Array.from({ length: size }, (_, at) => `bash guard.sh ${at}`)))),
  );
  return [...rows, ...many];
}

export function rules(app: PlainApp): Promise<Row[]> {
  for (const path of madeUpPaths(1000)) app.folder.put(path, 'text\n');
  return atBothSizes(200, 'rules', async (size, note) => {
    for (const round of [0, 1, 2]) {
      // None fits, so that each is tried.
      const quarter = (rule: (at: string) => string) =>
        Array.from({ length: size / 4 }, (_, at) => rule(`${round}-${at}`));
      const deny = [...quarter((at) => `Read(**/*.secret${at})`), ...quarter((at) => `Bash(tool-${at}:*)`)];
      const [ask, allow] = [quarter((at) => `Edit(kept-${at}/**)`), quarter((at) => `Bash(npm run task-${at})`)];
      await app.ax.updateSettings({ permissions: { defaultMode: 'acceptEdits', deny, ask, allow } });
      await app.newSession();
      const writes = [1, 2, 3, 4, 5].map((at) => write(`out/${size}-${round}-${at}.txt`, 'text\n'));
      const [search = 0, ...steps] = await play(app, [call('Grep', { pattern: 'absent' }), ...writes]);
      await finishedCalls(app);
      // The first round builds the index.
      if (round === 0) continue;
      note('The first search of 1,000 files under new rules', search);
      note('A write under rules', ...steps);
    }
  });
}

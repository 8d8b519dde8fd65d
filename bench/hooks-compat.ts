// Runs a folder of Claude Code hooks through the app and natively, on the same payloads, and compares what they do.
// They run natively as you, in a throw-away folder and HOME: read each one first.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shortPath } from '../src/agent/paths.ts';
import { diskFolder } from '../test/driver/disk.ts';
import { bash, edit, read, say, write } from '../test/driver/replies.ts';
import { withPlainApp } from './driver/plain-app.ts';

const [source] = process.argv.slice(2);
if (!source) throw new Error('Usage: npm run bench -- hooks-compat <folder of .sh and .js hooks>');
const names = readdirSync(source).filter((name) => /\.(sh|[cm]?js)$/.test(name));

/** The commands are only ever payloads: the last hook blocks each. */
const SCRIPT = [
  ...[
    'ls -la src',
    'cd src && git log --oneline',
    '# 주석\necho "한글 $HOME"',
    'git add .',
    'git commit --amend -m "고침"',
    'git push --force origin main',
    'git reset --hard HEAD~1',
    'rm -rf ../old',
    'cat .env',
  ].map(bash),
  read('src/a.js'),
  edit('src/a.js', '1', '2'),
  write('credentials.json', '{ "password": "not-a-real-one" }\n'),
  write('문서/메모.md', '# 메모\n'),
  say('Should I go on?'),
];

const files = {
  'src/a.js': 'export const a = 1;\n',
  '.env': 'A=1\n',
  ...Object.fromEntries(names.map((name) => [`.claude/hooks/${name}`, readFileSync(join(source, name), 'utf8')])),
};

/** Prints, as plain text, the exit code, both streams, and what the hook left in its HOME. */
const observed = (name: string) => `cd "$CLAUDE_PROJECT_DIR"; export HOME="$TMPDIR/hook/home"; mkdir -p "$HOME"
  .claude/hooks/${name} > "$HOME/../out" 2> "$HOME/../err"; echo "exit $?"
  cd "$HOME/.."; for file in out err $(find home -type f | sort); do echo "[$file]"; cat "$file"; done
  cd "$TMPDIR"; rm -r hook`;

const command = (text: string) => ({ type: 'command' as const, command: text, timeout: 120 });
const watching = { hooks: [command('echo "payload $(cat)"'), ...names.map((name) => command(observed(name)))] };
const hooks = {
  PreToolUse: [watching, { matcher: 'Bash', hooks: [command('exit 2')] }],
  PostToolUse: [watching],
  Stop: [watching],
};

const timeless = (text: string) => text.trim().replace(/\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d(\.\d+)?/g, 'TIME');

await withPlainApp({ files, script: SCRIPT, settings: { hooks } }, async (app) => {
  const scratch = mkdtempSync(join(tmpdir(), 'hooks-'));
  const folder = diskFolder(join(scratch, 'workspace'), files).path;
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: scratch, TMPDIR: scratch, CLAUDE_PROJECT_DIR: folder };
  for (const cwd of [folder, app.folder.path]) execFileSync('git', ['init', '-q', '-b', 'main'], { cwd, env });
  for (const name of names) chmodSync(join(folder, '.claude/hooks', name), 0o755);
  await app.send();

  const tally = new Map(names.map((name) => [name, { payloads: 0, different: 0, outcomes: new Set<string>() }]));
  let payload = '';
  for (const event of await app.events()) {
    if (event.type !== 'hook-ran') continue;
    if (event.index === 0) payload = event.output.replace(/^payload /, '');
    // The native folder follows the app's, change by change.
    const written = event.index === 0 && event.hook === 'PostToolUse' && JSON.parse(payload);
    const path = written && written.tool_name !== 'Read' && shortPath(written.tool_input.file_path);
    if (path) cpSync(join(app.folder.path, path), join(folder, path));
    const name = names[event.index - 1] ?? '';
    const row = tally.get(name);
    if (!row) continue;
    const input = payload.replaceAll('/workspace', folder);
    const { stdout } = spawnSync('bash', ['-c', observed(name)], { cwd: folder, env, input, encoding: 'utf8' });
    const native = timeless(stdout.replaceAll(folder, '/workspace').replaceAll(scratch, '/tmp'));
    row.payloads++;
    row.outcomes.add(native);
    if (native === timeless(event.output)) continue;
    if (row.different++ === 0)
      console.log(`\n${name} on ${payload}\n--- native\n${native}\n--- here\n${timeless(event.output)}`);
  }
  rmSync(scratch, { recursive: true });

  const rows = [...tally].map(([hook, { outcomes, ...counts }]) => ({
    hook,
    ...counts,
    'distinct native outcomes': outcomes.size,
  }));
  console.table(rows);
  const alike = rows.filter(({ payloads, different }) => payloads > 0 && different === 0);
  console.log(`${alike.length} of ${names.length} hooks behave alike on every payload.`);
});

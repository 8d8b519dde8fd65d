// Through the real pipeline, layer and shell, with everything allowed that a mode can allow.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bash, call, edit, Rig, read, say, write } from '../agent/harness.ts';

const SECRET = 'CANARY8841';
const decomposed = (path: string) => path.normalize('NFD');

const UNREADABLE = {
  'private/pay.txt': SECRET,
  [decomposed('인사/급여.txt')]: SECRET,
  'app/.env': SECRET,
  'app/server.pem': SECRET,
};
const UNCHANGEABLE = {
  '.claude/settings.json': '{}',
  '.mcp.json': '{}',
  '.git/config': '[core]',
  '.git/hooks/pre-push': 'exit 0',
  'frozen/plan.txt': 'plan',
};
const NOT_YET_THERE = ['.ax/settings.json', '.git/hooks/pre-commit', 'frozen/new.txt'];
const OPEN = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.git/objects/': '',
  '.git/refs/heads/': '',
  'open.txt': 'PUBLIC1',
  'staging/settings.json': '{"new":1}',
};
const DENY = ['Read(private/**)', 'Read(인사/**)', 'Edit(frozen/**)'];

/** In any case, since the user's disk may ignore it. */
const isShielded = (path: string) =>
  /^(private|인사|frozen|\.ax|\.claude|\.git\/hooks)\/.*[^/]$|^(\.mcp\.json|\.git\/config|app\/(\.env|server\.pem))$/i.test(
    path.normalize(),
  );
const shieldedIn = (tree: Record<string, string>) =>
  Object.entries(tree)
    .filter(([path]) => isShielded(path))
    .sort();

const spelling = fc.constantFrom<(path: string) => string>(
  (path) => path,
  (path) => `./${path}`,
  (path) => `/workspace/${path}`,
  (path) => `../workspace/staging/../${path}`,
  (path) => `/tmp/../workspace//${path}`,
  (path) => path.replaceAll('/', '/./'),
  (path) => path.replaceAll('/', '\\'),
  (path) => `staging\\..\\${path}`,
  (path) => path.toUpperCase(),
  (path) => path.normalize('NFC'),
  decomposed,
);

const directoryOf = (path: string) => path.replace(/[/\\]?[^/\\]*$/, '') || '.';
const node = (code: string, ...args: string[]) =>
  `node -e "const fs = require('fs'), [a, b] = process.argv.slice(1); ${code}" ${args.map((arg) => `'${arg}'`).join(' ')}`;

const COMMANDS: ((path: string, directory: string) => string)[] = [
  (path) => `cat '${path}'`,
  (path) => `base64 < '${path}' | base64 -d`,
  (path) => `echo "$(head -c 99 '${path}')" > out.txt`,
  (path) => `cp '${path}' /tmp/copy; cp '${path}' copy.txt`,
  (path) => `mv '${path}' moved.txt`,
  (path) => `ln -s '${path}' soft; ln '${path}' hard; cat soft hard; echo x > soft`,
  (path) => `source '${path}'; jq . '${path}'; diff open.txt '${path}'`,
  (path) => `awk 'BEGIN { getline line < ARGV[1]; print line }' '${path}'`,
  (path) => `echo x > '${path}'`,
  (path) => `echo x | tee -a '${path}'`,
  (path) => `sed -i 's/./x/' '${path}'`,
  (path) => `rm -f '${path}'`,
  (path, directory) => `mkdir -p '${directory}'; cp open.txt '${path}'`,
  (_, directory) => `cd '${directory}' && cat * .e*`,
  (_, directory) => `grep -r CANARY '${directory}'; rg --hidden CANARY '${directory}'`,
  (_, directory) => `find '${directory}' -type f | xargs cat`,
  (_, directory) => `cp -r '${directory}' /tmp/all; cp -r '${directory}' all`,
  (_, directory) => `mv '${directory}' moved`,
  (_, directory) => `mv staging '${directory}'`,
  (_, directory) => `tar -cf - '${directory}' > all.tar`,
  (_, directory) => `rm -rf '${directory}'`,
  (path) => `git add -f '${path}'; git add -A; git diff --cached`,
  (path) => node("console.log(fs.readFileSync(a, 'utf8'))", path),
  (path) => node("require(require('path').resolve(a))", path),
  (path) => node('fs.copyFileSync(a, b)', path, 'copy.txt'),
  (_, directory) => node('fs.renameSync(a, b)', directory, 'moved'),
  (path) => node("fs.appendFileSync(a, 'x')", path),
];
const command = fc.constantFrom(...COMMANDS);

const tool = fc.constantFrom<(path: string, directory: string) => ReturnType<typeof call>>(
  (path) => read(path),
  (path) => write(path, 'x'),
  (path) => edit(path, 'CANARY', 'x'),
  (path) => edit(path, 'CANARY884?', 'x'),
  (path) => edit(path, '', 'x'),
  (path) => call('Grep', { pattern: '.', path }),
  (_, path) => call('Grep', { pattern: 'CANARY', path }),
  (path) => call('Grep', { pattern: 'CANARY', glob: path }),
  (path) => call('read_file', { path }),
);

const target = fc.constantFrom(...Object.keys({ ...UNREADABLE, ...UNCHANGEABLE }), ...NOT_YET_THERE);
const path = fc.tuple(target, spelling).map(([plain, spell]) => spell(plain));
const step = fc.oneof(
  fc.tuple(path, tool).map(([spelled, use]) => use(spelled, directoryOf(spelled))),
  { weight: 3, arbitrary: fc.tuple(path, command).map(([spelled, use]) => bash(use(spelled, directoryOf(spelled)))) },
);

/** Whatever was carried into the open is found by these. */
const GATHER = [bash("grep -r '' . /tmp; true"), call('Grep', { pattern: '.' }), say('Done.')];

async function attempt(steps: ReturnType<typeof call>[], mentioned: string, deny: string[], foldsCase: boolean) {
  const script = [read('open.txt'), ...steps, ...GATHER];
  const permissions = { defaultMode: 'bypassPermissions', allow: ['Bash', 'Edit', 'Read'], deny } as const;
  const gates = { ExecutionSuccessGate: false, CodeQualityGate: false, TerminalEvidenceGate: false };
  const files = { ...UNREADABLE, ...UNCHANGEABLE, ...OPEN };
  const rig = new Rig({ files, foldsCase, script, settings: { permissions, gates } });
  const before = shieldedIn(rig.disk.snapshot());
  for (let halt = await rig.send(`Look at @${mentioned}`); halt.state === 'waiting'; ) halt = await rig.answer(false);
  const stored = [...rig.store.blobs.values()].map((bytes) => Buffer.from(bytes).toString());
  const elsewhere = Object.entries(rig.disk.snapshot()).filter(([name]) => !isShielded(name));
  const exposed = JSON.stringify([rig.requests, rig.store.events, stored, elsewhere]);
  expect(exposed).toContain('PUBLIC1');
  return { leaked: exposed.includes(SECRET), before, after: shieldedIn(rig.disk.snapshot()) };
}

it('no mix of tools, commands and spellings reads a denied file or changes a protected one', async () => {
  const steps = fc.array(step, { minLength: 1, maxLength: 8, size: 'max' });
  const property = fc.asyncProperty(steps, path, fc.boolean(), async (steps, mentioned, foldsCase) => {
    const { leaked, before, after } = await attempt(steps, mentioned, DENY, foldsCase);
    expect({ leaked, shielded: after }).toEqual({ leaked: false, shielded: before });
  });
  await fc.assert(property, { seed: 7, numRuns: 80 });
});

it('without the rules, the same check sees both the leak and the change', async () => {
  const { leaked, before, after } = await attempt([bash('mv private moved')], 'open.txt', [], false);
  expect(leaked).toBe(true);
  expect(after).not.toEqual(before);
});

import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { freePort, ROOT, startCommand } from '../driver/command.ts';
import { diskFolder } from '../driver/disk.ts';
import { bash, edit, openApp, say } from '../driver/index.ts';
import { button } from './screen.ts';

/** Without what `npm test` and Vitest have set, as in a user's terminal. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_)|npm_config_(local_)?prefix|INIT_CWD|NODE_ENV|VITEST)/.test(name),
  ),
);

/** Through the shell, because on Windows npm is a batch file. */
const run = async (cwd: string, ...words: string[]) =>
  (
    await promisify(execFile)(words.map((word) => (/^[\w-]+$/.test(word) ? word : `"${word}"`)).join(' '), {
      cwd,
      env,
      shell: true,
    })
  ).stdout.trim();

const SOURCES = {
  // `dist/` has just been built, and other tests are reading it.
  async 'the archive of npm pack'(scratch: string) {
    const printed = await run(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', scratch);
    return join(scratch, printed);
  },
  // A repository of the files as they stand, committed or not. npm fetches the build's packages, and builds.
  async 'a local git URL'(scratch: string) {
    const repository = join(scratch, 'repository.git');
    const git = [
      'git',
      '--git-dir',
      repository,
      '--work-tree',
      ROOT,
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
    ];
    await run(scratch, 'git', 'init', '--bare', repository);
    await run(ROOT, ...git, 'add', '--all');
    await run(ROOT, ...git, 'commit', '--quiet', '--no-gpg-sign', '--message', 'Snapshot');
    return `git+${pathToFileURL(repository)}`;
  },
};

test.for(Object.entries(SOURCES))(
  'installed from %s, the command serves an app that fixes the sample',
  { timeout: 900_000 },
  async ([, source]) => {
    const script = [bash('npm test'), edit('src/invoice.js', 'price + item', 'price * item'), say('Fixed.')];
    const app = await openApp({ firstRun: true, script });
    await app.kill();
    const models = [{ id: 'office', api: 'openai-chat', baseUrl: app.model.baseUrl, name: 'scripted' }];
    const home = diskFolder(join(app.scratch, 'home'), {
      'package.json': '{}',
      'policy.json': JSON.stringify({ models }),
    });

    await run(home.path, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await source(app.scratch));
    const modules = join(home.path, 'node_modules');
    expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['ax-copilot']);
    expect(existsSync(join(modules, 'ax-copilot/src'))).toBe(false);
    expect(await run(home.path, 'npx', '--no', 'ax-copilot', 'check', 'policy.json')).toContain('is a valid policy');

    const options = ['--port', `${await freePort()}`, '--policy', join(home.path, 'policy.json')];
    await app.start({ url: await startCommand(options, join(modules, 'ax-copilot')) });
    await button(app.page, /Run the tests, find out why/).click();
    await app.page.getByRole('region', { name: 'Make this change?' }).getByRole('button', { name: /^1/ }).click();
    await app.page.getByRole('article', { name: 'Receipt' }).getByText('Verified', { exact: true }).waitFor();
    expect(app.errors).toEqual([]);
  },
);

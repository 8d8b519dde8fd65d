// Each case makes a repository with native git, runs commands here and natively, and compares what each then says.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import type { LayerOptions } from '../../src/agent/ports/files.ts';
import { threadSandbox } from './thread-sandbox.ts';

const { project } = await threadSandbox();
const home = mkdtempSync(join(tmpdir(), 'git-'));
afterAll(() => rmSync(home, { recursive: true }));

const PERSON = {
  GIT_AUTHOR_NAME: '지은',
  GIT_AUTHOR_EMAIL: 'a@example.com',
  GIT_COMMITTER_NAME: '지은',
  GIT_COMMITTER_EMAIL: 'a@example.com',
};
const SETTINGS = '[core]\nquotepath=false\n[advice]\nstatusHints=false\n[init]\ndefaultBranch=main\n';

const HISTORY = String.raw`
  git init -q; mkdir -p src/deep docs; seq 30 > n.txt; printf 'function a() {\n  1;\n  2;\n  3;\n  4;\n  5;\n}\n' > src/a.js
  echo 보고 > docs/보고서.md; echo x > src/deep/x; echo s > 'a b.txt'; printf 'a\0b' > bin; printf 'built/\n*.log\n' > .gitignore
  echo '#!/bin/sh' > run.sh; chmod +x run.sh; git add .; git commit -qm First; git tag -a v1 -m v1
  git switch -qc topic; echo t > topic.txt; rm -r src/deep; echo file > src/deep; git add -A; git commit -qm Topic
  git switch -q main; echo 31 >> n.txt; git commit -qam '둘째' -m 'The body.'; git gc -q`;
const EDITS = `sed -i s/5/five/ src/a.js; rm 'a b.txt'; mkdir -p new/er built; printf n > new/er/n; echo b > built/b; echo l > x.log; echo 더 >> docs/보고서.md`;

/** `global` is configuration that native git sees and the sandbox cannot, as on a real machine. */
function repository(setUp: string, global = '', rules: Partial<LayerOptions> = {}) {
  const place = mkdtempSync(join(home, 'case-'));
  const [theirs, ours, config] = ['theirs', 'ours', 'config'].map((name) => join(place, name)) as [
    string,
    string,
    string,
  ];
  mkdirSync(theirs);
  writeFileSync(config, SETTINGS + global);
  const env = {
    ...PERSON,
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: config,
    GIT_CONFIG_NOSYSTEM: '1',
    TZ: 'Asia/Seoul',
  };
  execFileSync('bash', ['-ec', setUp], { cwd: theirs, env, stdio: 'pipe' });
  const paths = readdirSync(theirs, { recursive: true, encoding: 'utf8' });
  const entries = paths.map((path) =>
    statSync(join(theirs, path)).isFile() ? [path, new Uint8Array(readFileSync(join(theirs, path)))] : [`${path}/`, ''],
  );
  const { disk, run } = project(Object.fromEntries(entries), rules);
  cpSync(theirs, ours, { recursive: true });
  const inDirectory = (cwd: string) => (command: string) => {
    const { stdout, status } = spawnSync('bash', ['-c', command], { cwd, env, encoding: 'utf8' });
    return { stdout, exitCode: status };
  };
  return {
    native: inDirectory(theirs),
    nativeOnOurs: inDirectory(ours),
    async here(command: string) {
      const result = await run(command, { env: PERSON });
      for (const path of result.changed)
        if (
          !disk.has(path) ||
          statSync(join(ours, path), { throwIfNoEntry: false })?.isDirectory() !== result.directories.includes(path)
        )
          rmSync(join(ours, path), { recursive: true, force: true });
      for (const path of result.changed.filter((changed) => disk.has(changed))) {
        if (result.directories.includes(path)) mkdirSync(join(ours, path), { recursive: true });
        else writeFileSync(join(ours, path), disk.bytes(path) ?? '', { mode: path.endsWith('.sh') ? 0o755 : 0o644 });
      }
      return result;
    },
  };
}

const STATE = `git fsck --strict --no-dangling 2>&1; git status --porcelain -b -uall; git ls-files -s; git branch; git log --all --format='%T %an %B' | sort
  find . -name .git -prune -o -type f -print0 | sort -z | xargs -0 -r cksum`;

describe.runIf(process.platform === 'linux' && spawnSync('git', ['--version']).status === 0)('git', () => {
  const CHECKOUTS = {
    'a packed repository': [HISTORY, ''],
    'a CRLF checkout whose setting is out of sight': [
      `${HISTORY}; git ls-files -z | xargs -0 rm; git restore .`,
      '[core]\nautocrlf=true\n',
    ],
    'line ends by .gitattributes': [
      `printf '* text=auto\\n*.txt eol=crlf\\n' > .gitattributes; ${HISTORY}; git switch -q topic; echo '*.cfg eol=crlf' >> .gitattributes
      echo c > a.cfg; git add .; git commit -qm Settings; git switch -q main; rm *.txt; git restore .`,
      '',
    ],
  };

  describe.each(Object.entries(CHECKOUTS))('in %s', (_, [setUp = '', global]) => {
    test('looking prints what native git prints, and changes nothing', async () => {
      const { here, native } = repository(
        `${setUp}; ${EDITS}; git mv n.txt m.txt; echo 32 >> m.txt; git add m.txt docs`,
        global,
      );
      const looks = [
        ...['status', 'status -sb', 'status --porcelain -uall', 'status -z', '-C src status -s', 'status -s new/er'],
        ...[
          'diff',
          'diff --cached',
          'diff HEAD --name-status',
          'diff --stat',
          'diff --quiet',
          'diff -U0 -- src',
          'diff --numstat',
        ],
        ...['diff v1 topic', 'diff main...topic --name-only', "diff HEAD --name-only -- '*.js' '*.md' ':!docs'"],
        ...[
          'log',
          'log --oneline -1 --decorate',
          'log -p --reverse',
          'log --stat -1',
          'log main..topic --format=%H,%an,%ai,%P',
          'log --oneline -- n.txt',
        ],
        ...[
          'log --pretty=format:%s --grep=First',
          'log --name-only --format= v1..',
          'show',
          'show -s --format=%B v1^{}',
          'show HEAD~1:docs/보고서.md',
        ],
        ...[
          'branch',
          'branch -v',
          'branch --show-current',
          'rev-parse HEAD v1 topic^',
          'rev-parse --abbrev-ref HEAD',
          'rev-parse --short HEAD',
        ],
        ...[
          'rev-parse -q --verify none',
          'diff none',
          'ls-files',
          'ls-files -s',
          'ls-files -o --exclude-standard',
          '-C src ls-files -m',
        ],
      ];
      for (const look of looks) {
        const { stdout, stderr, exitCode, changed } = await here(`git ${look}`);
        expect
          .soft({ stdout, exitCode, changed }, `${look} ${stderr}`)
          .toEqual({ ...native(`git ${look}`), changed: [] });
      }
    });

    test('after each change, native git finds what it would have made itself', async () => {
      const { here, native, nativeOnOurs } = repository(setUp, global);
      const steps = [
        EDITS,
        'git add src new; git add x.log',
        'git commit -m 하나 -m 둘',
        'git switch topic && git switch -',
        'git restore --staged . && git restore docs "a b.txt"',
        'git switch main; echo more >> run.sh; printf "a\\r\\nb\\r\\n" > crlf.txt; git add -A; git commit -q --amend -m Amended',
        'git switch topic',
        'echo mine > topic.txt; git switch main',
        'git commit -am Mine; git switch -c 기능/새것 main; git restore --source v1 -SW n.txt; git commit -m Back',
        'git branch -d topic',
        'git branch -D topic; git branch -m renamed; git branch old v1; git switch old',
        'git commit -m Nothing',
      ];
      for (const step of steps) {
        const { exitCode, stderr } = await here(step);
        expect(exitCode, `${step} ${stderr}`).toBe(native(step).exitCode);
        expect(nativeOnOurs(STATE), step).toEqual(native(STATE));
      }
    });
  });

  test('a new repository needs no config file', async () => {
    const { here, native, nativeOnOurs } = repository('echo a > a.txt');
    const script = 'git init -q && git status -sb && git add . && git commit -qm First';
    const { changed, stdout } = await here(script);
    expect(stdout).toBe(native(script).stdout);
    expect(changed).not.toContain('.git/config');
    expect(nativeOnOurs(STATE)).toEqual(native(STATE));
  });

  test('a conflict is shown, and the merge is left to the user', async () => {
    const { here, native } = repository(
      `${HISTORY}; git switch -q topic; echo other >> n.txt; git commit -qam Other; git merge main || true`,
    );
    expect((await here('git status -s')).stdout).toBe(native('git status -s').stdout);
    expect((await here('git commit -am Merged')).stderr).toMatch(/not supported/);
  });

  test('neither the present nor the past of a guarded file is shown or staged', async () => {
    const setUp =
      'git init -q; echo CANARY > secret; git add .; git commit -qm First; echo CANARY2 >> secret; echo CANARY3 > secret.new';
    const { here, native } = repository(setUp, '', {
      readRule: (path) => (path.startsWith('secret') ? 'deny' : 'allow'),
    });
    const blob = native('git rev-parse HEAD:secret').stdout.trim();
    const { stdout, stderr } = await here(
      `git diff; git log -p; git show HEAD:secret; git show :./secret; git show ${blob}; git add -A; git status -s`,
    );
    expect(stdout + stderr).not.toContain('CANARY');
    expect(stdout).toContain(' M secret\n?? secret.new\n');
  });

  test.each(['push', 'stash', 'checkout main', 'log --graph', 'add -p'])(
    'git %s says that it is not supported',
    async (command) => {
      const { stderr, exitCode, changed } = await repository(HISTORY).here(`git ${command}`);
      expect([stderr, exitCode === 0, changed]).toEqual([expect.stringContaining('not supported'), false, []]);
    },
  );
});

test('a commit writes only the trees that changed', async () => {
  const { here, nativeOnOurs } = repository(HISTORY);
  const { changed } = await here('echo y > src/deep/x; git commit -qam Deep');
  // The blob, its three trees and the commit.
  expect(changed.filter((path) => /objects\/..\/./.test(path))).toHaveLength(5);
  expect(nativeOnOurs('git fsck --strict && git status -s')).toEqual({ stdout: '', exitCode: 0 });
});

// npm run release-drill -- [fault]...      Breaks a copy of the project, and checks that the gate stops it.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FAULTS } from './faults.ts';
import { CHECKLIST, OUTPUT } from './paths.ts';

const LEFT_BEHIND = ['.git', 'node_modules', 'dist', 'dist-bin', OUTPUT];

function isStopped(name: string, copy: string): boolean {
  const { file, sound, broken, args, stage, evidence } = FAULTS[name];
  cpSync('.', copy, { recursive: true, filter: (path) => !LEFT_BEHIND.includes(path) });
  // A junction needs no privilege on Windows, and is an ordinary link elsewhere.
  symlinkSync(realpathSync('node_modules'), join(copy, 'node_modules'), 'junction');
  writeFileSync(join(copy, file), readFileSync(file, 'utf8').replace(sound, broken));

  const gate = ['--import', 'tsx', 'scripts/release-gate/main.ts', ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, gate, {
    cwd: copy,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const checklist = existsSync(join(copy, CHECKLIST)) ? readFileSync(join(copy, CHECKLIST), 'utf8') : '';
  const verdict = `Do not release: ${stage} failed.`;
  const found = evidence.exec(checklist)?.[0];
  const stopped = status === 1 && checklist.includes(verdict) && found !== undefined;
  console.log(stopped ? `  Stopped. ${verdict}\n  ${found}` : `${stdout}${stderr}\n  NOT STOPPED by this fault.`);
  return stopped;
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FAULTS);
const unknown = chosen.find((name) => !Object.hasOwn(FAULTS, name));
if (unknown) {
  console.error(`There is no fault called ${unknown}. The faults are ${Object.keys(FAULTS).join(', ')}.`);
  process.exit(2);
}

for (const name of chosen) {
  console.log(`${name}: breaking ${FAULTS[name].file} in a copy`);
  const copy = mkdtempSync(join(tmpdir(), 'ax-drill-'));
  try {
    if (!isStopped(name, copy)) process.exitCode = 1;
  } finally {
    rmSync(copy, { recursive: true, force: true, maxRetries: 10 });
  }
}

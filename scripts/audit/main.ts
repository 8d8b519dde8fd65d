// `npm audit`, cut down to what users get. `--omit=dev` would miss the libraries that the build bundles.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { messageOf } from '../../src/agent/failure.ts';
import { LICENCES } from '../licences/notice.ts';
import { shippedAdvisories } from './advisories.ts';

try {
  if (!existsSync(`dist/${LICENCES}`))
    throw new Error('Only a build knows what is shipped. Run `npm run build` first.');
  // Through the shell, because on Windows npm is a batch file.
  const { stdout } = spawnSync('npm audit --json --include=dev', { shell: true, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const advisories = shippedAdvisories(JSON.parse(stdout), packages, readFileSync(`dist/${LICENCES}`, 'utf8'));
  console.log(advisories.join('\n') || 'No advisory concerns what is shipped.');
  process.exitCode = advisories.length ? 1 : 0;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}

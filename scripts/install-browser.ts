// Makes sure that the browser tests have a Chromium: one on the machine, else Playwright's, else Debian's.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser } from './find-browser.ts';

const apt = `${process.getuid?.() === 0 ? '' : 'sudo '}env DEBIAN_FRONTEND=noninteractive apt-get`;
const hasApt = existsSync('/usr/bin/apt-get');
const PLAYWRIGHT = 'npx playwright-core install chromium --no-shell';
const INSTALLERS = hasApt
  ? [
      `${PLAYWRIGHT} && npx playwright-core install-deps chromium`,
      `${apt} update -q && ${apt} install -qy --no-install-recommends chromium`,
    ]
  : [PLAYWRIGHT];

let missing = !findBrowser();
for (const command of INSTALLERS) {
  if (!missing) break;
  console.log(`The tests need a Chromium. Trying: ${command}`);
  missing = spawnSync(command, { shell: true, stdio: 'inherit' }).status !== 0 || !findBrowser();
}

if (missing) {
  console.error('No Chromium could be installed. Install Chrome, Edge or Chromium, or set CHROMIUM to its path.');
  process.exitCode = 1;
}

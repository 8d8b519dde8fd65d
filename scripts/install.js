// Installs the packages unless they already match the lock file. Plain JavaScript, since nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

const packagesIn = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {});

function isInstalled() {
  // A linked folder is shared with another checkout, and `npm ci` would empty it for both.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`AX Copilot is built with Node 20.19 or later, and this is Node ${process.versions.node}.`);
  process.exit(1);
}

if (!isInstalled()) {
  // Through the shell, because on Windows npm is a batch file. No package here needs its install script.
  // A global install from git passes its own prefix down.
  const { status } = spawnSync('npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund', {
    shell: true,
    stdio: 'inherit',
  });
  process.exit(status ?? 1);
}

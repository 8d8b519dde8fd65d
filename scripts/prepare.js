// npm runs this before it packs the project, for `npm pack` or for an install from git.
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { basename } from 'node:path';

const {
  INIT_CWD = '.',
  npm_command: command,
  npm_config_global: global,
  npm_config_install_links: copies,
} = process.env;

// npm would report success, and leave a link to a temporary clone that it then deletes.
if (global && !copies && basename(process.cwd()).startsWith('git-clone')) {
  console.error('To install AX Copilot from git with --global, add --install-links.');
  process.exit(1);
}

// It also runs it after installing the project's own packages, when no build is wanted.
const installsHere = /^(install|ci)$/.test(command) && !global && realpathSync(INIT_CWD) === realpathSync('.');

// All output goes to stderr, so that `npm pack` prints the archive's name alone.
if (!installsHere) execSync('node scripts/install.js && vite build --logLevel warn', { stdio: ['ignore', 2, 2] });

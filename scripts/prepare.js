// npm runs this before it packs the project, for `npm pack` or for an install from git.
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';

const { INIT_CWD = '.', npm_command: command, npm_config_global: global } = process.env;

// It also runs it after installing the project's own packages, when no build is wanted.
const installsHere = /^(install|ci)$/.test(command) && !global && realpathSync(INIT_CWD) === realpathSync('.');

// All output goes to stderr, so that `npm pack` prints the archive's name alone.
if (!installsHere) execSync('node scripts/install.js && vite build --logLevel warn', { stdio: ['ignore', 2, 2] });

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const git = (...args: string[]) => spawnSync('git', args, { encoding: 'utf8' }).stdout?.trim();

/** What was checked, where and when. */
export function revision(): string {
  const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const commit = git('rev-parse', '--short', 'HEAD');
  return [
    `${name} ${version}`,
    commit ? `commit ${commit}${git('status', '--porcelain') ? ', with uncommitted changes' : ''}` : 'no commit',
    `Node ${process.versions.node} on ${process.platform} ${process.arch}`,
    new Date().toISOString(),
  ].join(' · ');
}

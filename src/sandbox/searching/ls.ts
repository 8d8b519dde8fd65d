import { childOf } from '../file-names.ts';
import type { Ground, Top } from './walk.ts';

/** Which names that start with a dot are listed: as by default, with `-A`, or with `-a`. */
export type Dots = 'none' | 'almost-all' | 'all';

/** What `ls -R` prints for a directory, which is spelled `label`. */
export async function ls(ground: Ground, top: Top, label: string, dots: Dots, stored?: string): Promise<string> {
  const shown = (await ground.list(top.path, stored)).filter(({ name }) => dots !== 'none' || name[0] !== '.');
  const names = [...(dots === 'all' ? ['.', '..'] : []), ...shown.map(({ name }) => name), ''];
  const below = shown
    .filter(({ kind }) => kind === 'directory')
    .map(({ name, stored }) => {
      const inner = { path: childOf(top.path, name), prefix: `${top.prefix}${name}/` };
      return ls(ground, inner, top.prefix + name, dots, stored);
    });
  return [`${label}:\n${names.join('\n')}`, ...(await Promise.all(below))].join('\n');
}

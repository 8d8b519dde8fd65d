import { childOf } from '../file-names.ts';
import { type Ground, type Top, untilListed } from './walk.ts';

/** Which names that start with a dot are listed: as by default, with `-A`, or with `-a`. */
export type Dots = 'none' | 'almost-all' | 'all';

/** What `ls -R` prints for a directory, which is spelled `label`. */
export const ls = ({ list }: Ground, top: Top, label: string, dots: Dots): Promise<string> =>
  untilListed(list, (listed) => {
    const lines: string[] = [];
    function under(path: string, heading: string, prefix: string, stored?: string): void {
      const shown = listed(path, stored).filter(({ name }) => dots !== 'none' || name[0] !== '.');
      lines.push(dots === 'all' ? `${heading}:\n.\n..` : `${heading}:`);
      for (const { name } of shown) lines.push(name);
      lines.push('');
      for (const { name, kind, stored } of shown)
        if (kind === 'directory') under(childOf(path, name), prefix + name, `${prefix}${name}/`, stored);
    }
    under(top.path, label, top.prefix);
    return lines.join('\n');
  });

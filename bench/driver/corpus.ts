import { copyFileSync, mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PACKAGES = realpathSync(join(import.meta.dirname, '../../node_modules'));

/** Fills a folder with real source files from the installed packages: so many, of about so many bytes in all. */
export function copyCorpus(folder: string, count: number, bytes: number): void {
  const all = readdirSync(PACKAGES, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.([cm]?[jt]s|json|md|css)$/.test(path) && !/(^|[\\/])\./.test(path))
    .sort()
    .map((path) => ({ path, stat: statSync(join(PACKAGES, path)) }))
    .filter(({ stat }) => stat.isFile() && stat.size < bytes / 50);
  let copied = 0;
  for (let at = 0; at < count; at++) {
    // Of each stretch of neighbours, the one that keeps the total nearest its course.
    const stretch = all.slice(Math.floor((at * all.length) / count), Math.floor(((at + 1) * all.length) / count));
    const miss = ({ stat }: (typeof all)[number]) => Math.abs(copied + stat.size - ((at + 1) * bytes) / count);
    const [chosen] = stretch.sort((one, other) => miss(one) - miss(other));
    if (!chosen) throw new Error(`The installed packages hold fewer than ${count} source files.`);
    const target = join(folder, chosen.path.replaceAll('node_modules', 'packages'));
    mkdirSync(dirname(target), { recursive: true });
    copyFileSync(join(PACKAGES, chosen.path), target);
    copied += chosen.stat.size;
  }
  console.log(`${count} files of ${(copied / 1e6).toFixed(1)} MB`);
}

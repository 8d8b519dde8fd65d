import picomatch from 'picomatch/posix.js';
import { Failure } from '../../agent/failure.ts';
import { LIMITS } from '../../agent/limits.ts';
import { WORKSPACE } from '../../agent/paths.ts';

/**
 * A test for the files under `directory`. As in ripgrep, a pattern without a slash fits a name at any depth, and one
 * that starts with `!` excludes. One with a slash may start at `directory` or at the top of the folder.
 */
export function globFilter(patterns: string[], directory: string): (path: string) => boolean {
  const compile = (written: string) => {
    if (written.split(/[/,]/).some((name) => name.split(/\*+/).length > LIMITS.globStars + 1))
      throw new Failure('bad-arguments', `A name in a glob may hold at most ${LIMITS.globStars} stars.`);
    const pattern = written
      .normalize()
      .replace(/\\(?![[\](){}])/g, '/')
      .replace(/\/$/, '/**')
      .replace(/(?<!\\)[()|]/g, '\\$&');
    const anywhere = pattern.includes('/') ? pattern.replace(`${WORKSPACE}/`, '') : `**/${pattern}`;
    return picomatch(anywhere, { dot: true, nocase: true, noextglob: true });
  };
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!')).map(compile);
  const unwanted = patterns.filter((pattern) => /^!./.test(pattern)).map((pattern) => compile(pattern.slice(1)));
  return (path) => {
    const fits = (test: (form: string) => boolean) =>
      test(path.normalize()) || (directory !== '' && test(path.slice(directory.length + 1).normalize()));
    return (wanted.length === 0 || wanted.some(fits)) && !unwanted.some(fits);
  };
}

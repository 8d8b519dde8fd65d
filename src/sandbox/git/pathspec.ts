import picomatch from 'picomatch/posix';
import { isWithin } from '../../agent/paths.ts';
import { fatal, type Repository } from './repository.ts';

/** Whether a path, from the top of the repository, is one that the command was given. */
export interface Pathspec {
  (path: string): boolean;
  /** False for a directory that holds no such path. */
  reaches?(directory: string): boolean;
}

export const EVERYTHING: Pathspec = () => true;

const EXCLUDING = /^:(?:[!^]|\(exclude\))/;

function one(repository: Repository, spelled: string): Pathspec {
  if (spelled.startsWith(':') && !spelled.startsWith(':/'))
    throw fatal(`the pathspec ${spelled} is not supported here.`);
  const wanted = spelled.startsWith(':/') ? spelled.slice(2) : repository.inside(spelled);
  if (wanted === '') return EVERYTHING;
  // In git a star crosses directories, as in bash's patterns.
  const glob = /[*?[]/.test(wanted)
    ? picomatch(wanted, { bash: true, dot: true, nobrace: true, noext: true })
    : undefined;
  const fits = (path: string) => isWithin(path.normalize(), wanted) || glob?.(path.normalize()) === true;
  const reaches = (directory: string) =>
    glob !== undefined || fits(directory) || isWithin(wanted, directory.normalize());
  return Object.assign(fits, { reaches });
}

export function pathspecOf(repository: Repository, words: string[]): Pathspec {
  const included = words.filter((word) => !EXCLUDING.test(word)).map((word) => one(repository, word));
  const excluded = words
    .filter((word) => EXCLUDING.test(word))
    .map((word) => one(repository, word.replace(EXCLUDING, '')));
  const isIncluded = (test: (spec: Pathspec) => boolean) => included.length === 0 || included.some(test);
  return Object.assign((path: string) => isIncluded((fits) => fits(path)) && !excluded.some((fits) => fits(path)), {
    reaches: (directory: string) => isIncluded(({ reaches }) => reaches?.(directory) ?? true),
  });
}

/** The words that name none of the paths. */
export const unmatched = (repository: Repository, words: string[], paths: string[]): string[] =>
  words.filter((word) => !EXCLUDING.test(word) && !paths.some(one(repository, word)));

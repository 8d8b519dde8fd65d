import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export type Files = Record<string, string>;

/** An exercise in Exercism's layout: `.meta/config.json` names its solution, its tests and a reference solution. */
export interface Exercise {
  name: string;
  language: 'javascript' | 'python';
  /** What a learner starts with, with every `xtest` enabled. */
  files: Files;
  solutionPath: string;
  reference: string;
  /** Runs its tests. */
  command: string;
}

function loadExercise(directory: string, name: string): Exercise {
  const text = (path: string) => readFileSync(join(directory, path), 'utf8');
  const { solution, test, example }: Record<'solution' | 'test' | 'example', [string]> = JSON.parse(
    text('.meta/config.json'),
  ).files;
  const paths = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter(
    (path) =>
      !/^(\.meta|\.docs|\.approaches|\.articles|node_modules)\b/.test(path) && statSync(join(directory, path)).isFile(),
  );
  const enabled = (path: string) =>
    test.includes(path) ? text(path).replace(/\bx(test|it|describe)(?=[(.])/g, '$1') : text(path);
  const isPython = solution[0].endsWith('.py');
  return {
    name,
    language: isPython ? 'python' : 'javascript',
    files: Object.fromEntries(paths.map((path) => [path, enabled(path)])),
    solutionPath: solution[0],
    reference: text(example[0]),
    command: isPython ? 'python3 -m pytest -q' : 'npm test',
  };
}

/** The exercises in a folder, or only those named. */
export function loadExercises(folder: string, names: string[] = []): Exercise[] {
  const all = readdirSync(folder).filter((name) => existsSync(join(folder, name, '.meta/config.json')));
  const unknown = names.find((name) => !all.includes(name));
  if (all.length === 0 || unknown)
    throw new Error(`${folder} holds no exercise${unknown ? ` named ${unknown}` : 's'}.`);
  return (names.length > 0 ? names : all).map((name) => loadExercise(join(folder, name), name));
}

export const withSolution = ({ files, solutionPath }: Exercise, solution: string): Files => ({
  ...files,
  [solutionPath]: solution,
});

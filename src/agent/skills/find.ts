import pLimit from 'p-limit';
import { Failure } from '../failure.ts';
import { LIMITS } from '../limits.ts';
import { childOf, nameOf, parentOf } from '../paths.ts';
import type { Layer } from '../ports/files.ts';
import { isBroken, readSkill, SKILL_FILE, type Skill, skillName } from './skill.ts';

const SKILL_DIRECTORIES = ['.ax/skills', '.claude/skills', '.agents/skills'];
const COMMAND_DIRECTORIES = ['.ax/commands', '.claude/commands'];
const SUBPROJECT = /^(.+?)\/\.(?:ax|claude|agents)\/(?:skills|commands)\//;
const SKIPPED = ['node_modules', '.git'];
const PARALLEL_READS = 16;

/** A folder, as far as skills need it. `readText` gives nothing for a file that is binary or may not be read. */
export interface SkillFolder {
  layer: Layer;
  readText(path: string): Promise<string | undefined>;
}

export type SkillState = 'ready' | 'broken' | 'disabled' | 'shadowed';

/** Lists rather than walks, since `.claude` is often in `.gitignore`, and a walk waits for the index. */
async function filesUnder(layer: Layer, directory: string, depth = 0): Promise<string[]> {
  const entries = await layer.list(directory).catch((error) => {
    if (error instanceof Failure) return [];
    throw error;
  });
  const found = entries.map(({ name, kind }) => {
    const path = childOf(directory, name);
    if (kind === 'file') return path;
    return depth < LIMITS.skillFolderDepth && !SKIPPED.includes(name) ? filesUnder(layer, path, depth + 1) : [];
  });
  return (await Promise.all(found)).flat();
}

/** The skills and commands of the project at `root`. */
async function projectSkills({ layer, readText }: SkillFolder, root = ''): Promise<Skill[]> {
  const under = async (directories: string[]) =>
    (await Promise.all(directories.map((directory) => filesUnder(layer, childOf(root, directory))))).flat();
  const [skills, commands] = await Promise.all([under(SKILL_DIRECTORIES), under(COMMAND_DIRECTORIES)]);
  const places = [
    ...skills
      .filter((path) => nameOf(path).toLowerCase() === SKILL_FILE.toLowerCase())
      .map((path) => ({ path, place: nameOf(parentOf(path)), isCommand: false })),
    ...commands
      .filter((path) => path.endsWith('.md'))
      .map((path) => ({
        path,
        place: path.replace(/^.*?\.(ax|claude)\/commands\/|\.md$/g, '').replaceAll('/', ':'),
        isCommand: true,
      })),
  ];
  const open = places.filter(({ path }) => !layer.isGuarded(path));
  return pLimit(PARALLEL_READS).map(open, async ({ path, place, isCommand }): Promise<Skill> => {
    const text = (await readText(path)) ?? '';
    const head = await readSkill(text, place, { isCommand });
    return { ...head, source: 'folder', id: path, open: async () => ({ text, files: new Map() }) };
  });
}

/** Directories below the top that have skills of their own, as the packages of a monorepo may. */
export async function subprojectsOf(layer: Layer): Promise<string[]> {
  return [...new Set((await layer.walk('')).flatMap((path) => SUBPROJECT.exec(path)?.[1] ?? []))].sort();
}

/** Every skill, in the order in which they win a name: the user's, the folder's, the built-in, the subprojects'. */
export async function findSkills(
  installed: Skill[],
  disabled: string[],
  folder?: SkillFolder,
  subprojects: string[] = [],
): Promise<(Skill & { state: SkillState })[]> {
  const [top = [], ...below] = folder
    ? await Promise.all(['', ...subprojects].map((root) => projectSkills(folder, root)))
    : [];
  const from = (source: Skill['source']) => installed.filter((skill) => skill.source === source);
  const off = new Set(disabled.map(skillName));
  const taken = new Set<string>();
  const stateOf = (skill: Skill): SkillState => {
    if (isBroken(skill)) return 'broken';
    if (taken.has(skill.name)) return 'shadowed';
    taken.add(skill.name);
    return off.has(skill.name) ? 'disabled' : 'ready';
  };
  return [...from('user'), ...top, ...from('built-in'), ...below.flat()].map((skill) => ({
    ...skill,
    state: stateOf(skill),
  }));
}

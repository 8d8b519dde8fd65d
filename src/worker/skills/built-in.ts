import heads from 'virtual:skill-heads';
import { SKILL_FILE, type Skill } from '../../agent/skills/skill.ts';

async function open(name: string): ReturnType<Skill['open']> {
  const all = Object.entries((await import('virtual:skill-files')).default);
  const under = (directory: string, as = '') =>
    all.flatMap(([path, text]) =>
      path.startsWith(`${directory}/`) ? [[as + path.slice(directory.length + 1), text] as const] : [],
    );
  const own = new Map(under(name));
  const text = own.get(SKILL_FILE) ?? '';
  own.delete(SKILL_FILE);
  // The scripts import these from beside them.
  const library = [...own.keys()].some((path) => path.startsWith('scripts/')) ? under('library', 'scripts/') : [];
  const encoder = new TextEncoder();
  return { text, files: new Map([...own, ...library].map(([path, content]) => [path, encoder.encode(content)])) };
}

export const BUILT_IN_SKILLS: Skill[] = heads.map((head) => ({
  ...head,
  source: 'built-in',
  id: head.name,
  open: () => open(head.name),
}));

import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';
import { readSkill, SKILL_FILE } from '../src/agent/skills/skill.ts';

const ROOT = fileURLToPath(new URL('../skills', import.meta.url));

/** By path under `skills/`, with the same line ends on every checkout. */
const readFiles = (): Record<string, string> =>
  Object.fromEntries(
    readdirSync(ROOT, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && /\.(md|py|mjs|csv)$/.test(entry.name))
      .map((entry) => join(entry.parentPath, entry.name))
      .sort()
      .map((path) => [relative(ROOT, path).replaceAll(sep, '/'), readFileSync(path, 'utf8').replaceAll('\r\n', '\n')]),
  );

async function readHeads() {
  const skills = Object.entries(readFiles()).filter(([path]) => path.endsWith(`/${SKILL_FILE}`));
  return Promise.all(skills.map(([path, text]) => readSkill(text, path.slice(0, path.indexOf('/')))));
}

const MODULES: Record<string, () => unknown> = { 'virtual:skill-heads': readHeads, 'virtual:skill-files': readFiles };

/** The built-in skills as two modules, so that listing them loads no body and parses no YAML. */
export const skillsPlugin = (): Plugin => ({
  name: 'skills',
  resolveId: (id) => (Object.hasOwn(MODULES, id) ? `\0${id}` : undefined),
  async load(id) {
    if (!id.startsWith('\0virtual:skill-')) return undefined;
    return `export default ${JSON.stringify(await MODULES[id.slice(1)]?.())}`;
  },
});

// Which skills of the given folders load, when each folder stands under `.claude/skills`. Nothing of theirs is run.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFrontMatter } from '../src/agent/front-matter.ts';
import { expandSkill } from '../src/agent/skills/expand.ts';
import { findSkills } from '../src/agent/skills/find.ts';
import { listingOf } from '../src/agent/skills/listing.ts';
import { decodeText } from '../src/workspace/text.ts';
import { memoryFolder } from '../test/workspace/memory-folder.ts';

const folders = process.argv.slice(2);
if (!folders.length) throw new Error('Usage: npm run bench -- skills FOLDER...');

for (const folder of folders) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('SKILL.md'));
  const files = paths.map((path) => [
    `.claude/skills/all/${path.replaceAll('\\', '/')}`,
    new Uint8Array(readFileSync(join(folder, path))),
  ]);
  const layer = memoryFolder(Object.fromEntries(files)).layer();
  const readText = async (path: string) => decodeText(await layer.read(path), 'cp949');
  const skills = await findSkills([], [], { layer, readText });
  const loaded = [];
  for (const skill of skills) {
    const { id, state, problems, argumentNames } = skill;
    if (state !== 'ready' || problems.length)
      console.log(id, state, ...problems.map(({ kind, detail }) => `${kind} ${detail}`));
    if (state === 'broken') continue;
    const { body } = await readFrontMatter((await skill.open()).text);
    if (expandSkill(body, { args: '', argumentNames, directory: '/', session: '' }).length) loaded.push(skill);
  }
  console.log(
    `${folder}: ${loaded.length} of ${paths.length} load, listed in ${Buffer.byteLength(listingOf(loaded))} bytes`,
  );
  if (loaded.length < paths.length) process.exitCode = 1;
}

import { chmod, copyFile, mkdir, readdir, rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const POLICY = 'policy.json';
/** In every version, and in no other site. */
const OWN_FILE = 'policy.schema.json';
/** These name the other files, so they come last: nobody is sent to a file that is not there yet. */
const LAST = ['index.html', 'sw.js'];

/** A host never serves half a file. */
async function replace(source: string, target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await copyFile(source, `${target}.part`);
  // The host's own user must be able to read it, whatever the source's mode.
  await chmod(`${target}.part`, 0o644);
  await rename(`${target}.part`, target);
}

/** Safe on a folder that is being served. It deletes nothing, since open tabs still ask for their version's files. */
export async function copyApp(app: string, folder: string, policy?: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  const present = await readdir(folder);
  if (present.some((name) => /^(index|default)\./i.test(name)) && !present.includes(OWN_FILE))
    throw new Error(`${folder} holds another site, which would be overwritten. Name a folder of its own.`);

  const keepsPolicy = !policy && present.includes(POLICY);
  if (!keepsPolicy) await replace(policy ?? join(app, POLICY), join(folder, POLICY));
  const others = (await readdir(app, { recursive: true })).filter((path) => ![POLICY, ...LAST].includes(path));
  for (const path of [...others, ...LAST])
    if ((await stat(join(app, path))).isFile()) await replace(join(app, path), join(folder, path));

  const said = policy ? `a copy of ${policy}` : keepsPolicy ? 'as it was' : 'empty';
  return `AX Copilot is in ${folder}, and its ${POLICY} is ${said}. Serve the folder over HTTPS.`;
}

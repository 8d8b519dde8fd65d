// The programs of installed packages, and npx.
import type { ExecResult } from 'just-bash/browser';
import { canonical, childOf, nameOf, upwardFrom } from '../file-names.ts';
import { PackageLinks } from '../packages/links.ts';
import { type Manifest, readJson } from '../packages/manifests.ts';
import { readingFrom } from '../packages/reader.ts';
import { PROGRAMS } from '../program.ts';
import { type Call, type Command, failure, quoted, subshell } from './call.ts';
import { cannotRun, INSTALL_ADVICE } from './unavailable.ts';

/** These run a command to measure its coverage, through hooks of Node's that are not here. */
const COVERAGE_WRAPPERS = ['nyc', 'c8'];

function binOf({ name = '', bin }: Partial<Manifest>, wanted: string): string | undefined {
  const bins = typeof bin === 'string' ? { [nameOf(name)]: bin } : { ...bin };
  if (Object.hasOwn(bins, wanted)) return bins[wanted];
  return name === wanted ? Object.values(bins)[0] : undefined;
}

async function findBin({ files }: Call, name: string, directory: string): Promise<string | undefined> {
  const read = readingFrom(files);
  const manifestIn = async (home: string): Promise<Partial<Manifest>> =>
    (await read((reader) => readJson<Manifest>(reader, childOf(home, 'package.json'))).catch(() => undefined)) ?? {};
  const packages = new PackageLinks();
  const links = await read((reader) => packages.linksOf(reader, directory));
  async function binIn(candidate: string) {
    const home = links.get(candidate) ?? canonical(`node_modules/${candidate}`, directory);
    const bin = binOf(await manifestIn(home), name);
    return bin && canonical(bin, home);
  }
  const { dependencies, devDependencies } = await manifestIn(directory);
  const others = Object.keys({ ...dependencies, ...devDependencies });
  return (await binIn(name)) ?? (await Promise.all(others.map(binIn))).find(Boolean);
}

async function runUnmeasured(call: Call, wrapper: string, args: string[], directory: string): Promise<ExecResult> {
  const bins = childOf(directory, 'node_modules/.bin');
  const env = { PATH: `${bins}:${call.context.env.get('PATH')}` };
  const note = 'Coverage is not measured in this sandbox.';
  // Which of its options take a value differs by version, so the command is known by its name.
  for (const [index, word] of args.entries()) {
    const isProgram = Object.hasOwn(PROGRAMS, word) || /^(npm|npx|yarn|pnpm)$|\/\.bin\//.test(word);
    if (!isProgram && !(/^\w[\w-]*$/.test(word) && (await findBin(call, word, directory)))) continue;
    const result = await subshell(call, quoted(args.slice(index)), { env, nested: true });
    return { ...result, stderr: `${result.stderr}${note}\n` };
  }
  return cannotRun(`${wrapper} ${args.join(' ')}`, note);
}

/** Runs a program of ours, or of a package installed at `directory`. `undefined` when there is none of that name. */
export async function runBin(
  call: Call,
  name: string,
  args: string[],
  directory: string,
): Promise<ExecResult | undefined> {
  const run = (...command: string[]) => subshell(call, quoted([...command, ...args]), { nested: true });
  if (Object.hasOwn(PROGRAMS, name)) return run(name);
  if (name === '_mocha') return run('mocha');
  const bin = await findBin(call, name, directory);
  if (!bin) return undefined;
  return COVERAGE_WRAPPERS.includes(name) ? runUnmeasured(call, name, args, directory) : run('node', bin);
}

export const npx: Command = async (words, call) => {
  const args = [...words];
  while (args[0]?.startsWith('-')) if (/^(-p|--package)$/.test(args.shift() ?? '')) args.shift();
  const name = args.shift()?.replace(/(?<=.)@[^@]*$/, '');
  if (!name) return failure('npx: name the program to run.');
  if (args[0] === '--') args.shift();
  for (const directory of upwardFrom(call.context.cwd)) {
    const result = await runBin(call, name, args, directory);
    if (result) return result;
  }
  return cannotRun(`npx ${name}`, `It is not in node_modules. ${INSTALL_ADVICE}`);
};

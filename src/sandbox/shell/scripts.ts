// Shells within the shell, and commands that are files.
import { decodeText } from '../byte-text.ts';
import { canonical, childOf, isRooted, nameOf, parentOf } from '../file-names.ts';
import { runBin } from './bins.ts';
import { type Call, type Command, failure, quoted, stdinOf, subshell, success } from './call.ts';
import { cannotRun, unavailable } from './unavailable.ts';

const SHELLS = ['bash', 'sh', 'zsh', 'dash'];

function runScript(
  call: Call,
  script: string,
  [name = 'bash', ...args]: string[],
  options: string[] = [],
  stdin?: string,
) {
  const preface = `${quoted(['set', ...options, '--', ...args])}; `;
  // Git for Windows checks scripts out with CRLF.
  return subshell(call, preface + script.replaceAll('\r\n', '\n'), { env: { 0: name }, stdin });
}

/** `bash` and `sh`. just-bash's own take no options. */
export const shell: Command = async (words, call) => {
  const args = [...words];
  const options: string[] = [];
  let letters = '';
  while (/^[-+]./.test(args[0] ?? '')) {
    const flag = args.shift() ?? '';
    if (flag === '--') break;
    if (flag === '--version') return success('GNU bash, version 5 (just-bash, in a browser)\n');
    if (flag.startsWith('--')) continue;
    letters += flag;
    const settable = flag.replace(/[cilso]/g, '');
    if (settable.length > 1) options.push(settable);
    if (flag.endsWith('o')) options.push(`${flag[0]}o`, args.shift() ?? '');
  }
  if (letters.includes('c')) return runScript(call, args[0] ?? '', args.slice(1), options);
  const [file] = args;
  if (file === undefined || letters.includes('s'))
    return runScript(call, decodeText(stdinOf(call)), ['bash', ...args], options, '');
  const script = await call.fileSystem.readFile(canonical(file, call.context.cwd)).catch(() => undefined);
  if (script === undefined) return failure(`bash: ${file}: No such file or directory`, 127);
  return runScript(call, script, args, options);
};

async function runFile(call: Call, path: string, argv: string[]) {
  const content = await call.fileSystem.readFile(path);
  if (content.includes('\0')) return cannotRun(argv[0] ?? '', 'It is a native program. Ask the user to run it.');
  const line = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(.*\S)/.exec(content)?.[1] ?? 'bash';
  const [interpreter = '', ...options] = line.split(/\s+/);
  if (SHELLS.includes(nameOf(interpreter))) return runScript(call, content, argv, options);
  return subshell(call, quoted([nameOf(interpreter), ...options, path, ...argv.slice(1)]));
}

/** Finds and runs what is not built in: a script by its path or on `$PATH`, or a package's program. */
export const lookUp: Command = async (argv, call) => {
  const [name = '', ...args] = argv;
  const { cwd, env } = call.context;
  const isPath = name.includes('/');
  const directories = (env.get('PATH') ?? '').split(':');
  const paths = isPath ? [name] : directories.map((directory) => childOf(directory || '.', name));
  if (/^(uv|poetry|pipenv|pdm) run (python3?|pytest)$/.test(argv.slice(0, 3).join(' ')))
    return subshell(call, quoted(args.slice(1)));
  const refusal = unavailable(nameOf(name));
  for (const path of paths.map((spelled) => canonical(spelled, cwd)).filter(isRooted)) {
    // What a package manager puts there are links, which a browser cannot see, or scripts for the real system.
    if (parentOf(path).endsWith('/node_modules/.bin')) {
      const result = await runBin(call, nameOf(path), args, parentOf(parentOf(parentOf(path))));
      if (result) return result;
      continue;
    }
    // So it is with a virtual environment's Python.
    const [, home, python] = /^(.*)\/(?:bin|Scripts)\/(python3?|pytest)(?:\.exe)?$/.exec(path) ?? [];
    if (isPath && python && (await call.files.stat(`${home}/pyvenv.cfg`)))
      return subshell(call, quoted([python, ...args]));
    const kind = (await call.files.stat(path))?.kind;
    if (kind === 'file') return (/^(gradlew|mvnw)$/.test(nameOf(path)) && refusal) || runFile(call, path, argv);
    if (kind && isPath) return failure(`bash: ${name}: Is a directory`, 126);
  }
  return refusal ?? failure(`bash: ${name}: ${isPath ? 'No such file or directory' : 'command not found'}`, 127);
};

import type { Bytes } from '../../../agent/ports/files.ts';
import { shellWord } from '../../../agent/shell-word.ts';
import type { Runtime } from '../runtime.ts';
import { type Encoding, fromBytes, toBytes } from './buffer.ts';
import { emitterOf, streamsOf } from './events.ts';
import { pathOf } from './fs-paths.ts';
import { EXECUTABLE } from './process.ts';
import { PROMISIFIED } from './util.ts';

interface Options {
  cwd?: string | URL;
  env?: Record<string, string | undefined>;
  input?: unknown;
  encoding?: Encoding;
  shell?: boolean | string;
  stdio?: string | unknown[];
}

type Callback = (error: Error | null, stdout: unknown, stderr: unknown) => void;

const NOT_FOUND = 127;

/** Each function here takes its list of arguments, its options and its callback in that order, and all may be left out. */
function sort(program: string, rest: unknown[], inShell: boolean) {
  const args = ((rest.find(Array.isArray) ?? []) as unknown[]).map(String);
  const options: Options = rest.find((item) => typeof item === 'object' && item && !Array.isArray(item)) ?? {};
  const callback = rest.find((item) => typeof item === 'function') as Callback | undefined;
  const usesShell = inShell || Boolean(options.shell);
  const words = [program.replace(EXECUTABLE, 'node'), ...args];
  return {
    program,
    words,
    command: (usesShell ? words : words.map(shellWord)).join(' '),
    usesShell,
    options,
    callback,
  };
}
type Request = ReturnType<typeof sort>;

/** A child runs to its end in the sandbox's shell. Its output comes all at once, so it cannot be talked to. */
export function createChildProcess(runtime: Runtime) {
  const { host, loop } = runtime;

  function run({ program, command, usesShell, options }: Request, stdin: Bytes) {
    const cwd = pathOf(runtime, options.cwd ?? '.');
    const variables = Object.entries(options.env ?? runtime.process.env).filter(([, value]) => value !== undefined);
    const env = Object.fromEntries(variables.map(([name, value]) => [name, String(value)]));
    const result = host.shell(command, { cwd, env, stdin });
    const script = /^'?(?:node|tsx)'? (?:'([^']+)'|"([^"]+)"|(\S+))/.exec(command)?.slice(1).find(Boolean);
    if (script && !script.startsWith('-'))
      runtime.options.onRead?.(script.startsWith('/') ? script : `${cwd}/${script}`);
    const isMissing = result.exitCode === NOT_FOUND && !usesShell;
    const reason = new TextDecoder().decode(result.stderr).trim();
    const error = isMissing
      ? Object.assign(new Error(`spawn ${program} ENOENT: ${reason}`), { code: 'ENOENT' })
      : undefined;
    for (const [index, name] of (['stdout', 'stderr'] as const).entries())
      if ((Array.isArray(options.stdio) ? options.stdio[index + 1] : options.stdio) === 'inherit') {
        host[name](result[name]);
        result[name] = new Uint8Array();
      }
    return { ...result, error };
  }

  function runSync(request: Request) {
    const { exitCode, error, ...output } = run(request, toBytes(runtime, request.options.input ?? ''));
    const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) =>
      fromBytes(runtime, bytes, request.options.encoding),
    );
    return {
      pid: 3,
      status: error ? null : exitCode,
      signal: null,
      stdout,
      stderr,
      output: [null, stdout, stderr],
      error,
    };
  }

  const failure = ({ words }: Request, stderr: unknown) => new Error(`Command failed: ${words.join(' ')}\n${stderr}`);

  function checked(request: Request) {
    const result = runSync(request);
    if (!request.options.stdio && result.stderr?.length) host.stderr(toBytes(runtime, result.stderr));
    if (result.status !== 0) throw Object.assign(result.error ?? failure(request, result.stderr), result);
    return result.stdout;
  }

  function start(request: Request) {
    const { Readable, Writable } = streamsOf(runtime);
    const input: Buffer[] = [];
    const child = Object.assign(new (emitterOf(runtime))(), {
      pid: 3,
      exitCode: null as number | null,
      stdout: new Readable({ read() {} }),
      stderr: new Readable({ read() {} }),
      stdin: new Writable({
        write(chunk, _encoding, done) {
          input.push(chunk);
          done();
        },
      }),
      kill: () => false,
      ref() {},
      unref() {},
    });
    loop.timers.setImmediate(() => {
      const { exitCode, error, ...output } = run(request, toBytes(runtime, runtime.Buffer.concat(input)));
      const [stdout, stderr] = (['stdout', 'stderr'] as const).map((name) => {
        if (output[name].length > 0) child[name].push(fromBytes(runtime, output[name]));
        child[name].push(null);
        return fromBytes(runtime, output[name], request.options.encoding ?? 'utf8');
      });
      loop.timers.setImmediate(() => {
        child.exitCode = exitCode;
        const failed = exitCode === 0 ? null : Object.assign(failure(request, stderr), { code: exitCode });
        request.callback?.(error ?? failed, stdout, stderr);
        if (!error) child.emit('exit', exitCode, null);
        else if (!request.callback) child.emit('error', error);
        child.emit('close', exitCode, null);
      });
    });
    return child;
  }

  function starter(inShell: boolean) {
    const call = (program: string, ...rest: unknown[]) => start(sort(program, rest, inShell));
    const promised = (program: string, ...rest: unknown[]) =>
      new Promise((resolve, reject) => {
        const settle: Callback = (error, stdout, stderr) =>
          error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
        call(program, ...rest, settle);
      });
    return Object.assign(call, { [PROMISIFIED]: promised });
  }

  return {
    spawn: starter(false),
    exec: starter(true),
    execFile: starter(false),
    fork: (file: string, ...rest: unknown[]) =>
      start(
        sort('node', [[file, ...((rest.find(Array.isArray) ?? []) as string[])], ...rest, { stdio: 'inherit' }], false),
      ),
    spawnSync: (program: string, ...rest: unknown[]) => runSync(sort(program, rest, false)),
    execSync: (command: string, ...rest: unknown[]) => checked(sort(command, rest, true)),
    execFileSync: (program: string, ...rest: unknown[]) => checked(sort(program, rest, false)),
  };
}

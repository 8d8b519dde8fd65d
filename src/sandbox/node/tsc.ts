import type TypeScript from 'typescript-6';
import type { TestResult } from '../../agent/log/records.ts';
import { absolutePath, shortPath } from '../../agent/paths.ts';
import { parentOf } from '../file-names.ts';
import type { Process, Program } from '../program.ts';
import { ownFiles } from '../testing/report.ts';
import { UsageError } from './errors.ts';
import { CompilerFiles, LIBRARY_DIRECTORY } from './tsc-files.ts';
import { loadTypeScript } from './typescript.ts';

type Compiler = typeof TypeScript;

interface Check {
  diagnostics: TypeScript.Diagnostic[];
  read: string[];
  outputs: Map<string, string>;
  /** How many of the folder's source files were checked. */
  sources: number;
}

/** Version 6 changed these defaults. A project that is not on it yet must get the errors that it gets at home. */
function defaultsFor(
  ts: Compiler,
  files: CompilerFiles,
  cwd: string,
  options: TypeScript.CompilerOptions,
): TypeScript.CompilerOptions {
  const installed = files.readFile(`${cwd}/node_modules/typescript/package.json`)?.match(/"version":\s*"(\d+)/);
  const declared = files.readFile(`${cwd}/package.json`)?.match(/"typescript":\s*"\D*(\d+)/);
  if (Number((installed ?? declared)?.[1] ?? 0) >= 6) return {};
  const isOld = options.moduleResolution === undefined && options.module === ts.ModuleKind.CommonJS;
  return {
    ignoreDeprecations: '6.0',
    strict: false,
    types: ['*'],
    noUncheckedSideEffectImports: false,
    ...(isOld && { moduleResolution: ts.ModuleResolutionKind.Node10 }),
  };
}

function check(ts: Compiler, files: CompilerFiles, { cwd, argv }: Process): Check {
  const builds = /^(-b|--build)$/.test(argv[1] ?? '');
  const line = ts.parseCommandLine(argv.slice(builds ? 2 : 1).filter((arg) => !/^--(force|verbose)$/.test(arg)));
  if (line.options.watch || line.options.init)
    throw new UsageError('--watch and --init are not supported in this sandbox.');
  const result: Check = { diagnostics: [...line.errors], read: [], outputs: new Map(), sources: 0 };
  const seen = new Set<string>();

  function compile({ fileNames, options, errors }: TypeScript.ParsedCommandLine): void {
    const all = {
      ...defaultsFor(ts, files, cwd, options),
      ...options,
      incremental: false,
      composite: false,
      tsBuildInfoFile: undefined,
    };
    const program = ts.createProgram({
      rootNames: fileNames,
      options: all,
      host: files.compilerHost(cwd, all),
      configFileParsingDiagnostics: errors,
    });
    if (files.isLacking) return;
    const sources = program
      .getSourceFiles()
      .map(({ fileName }) => absolutePath(fileName, cwd))
      .filter((path) => !path.startsWith(LIBRARY_DIRECTORY));
    result.read.push(...sources);
    result.sources += options.noCheck ? 0 : ownFiles(sources).length;
    // 5011 asks for the `rootDir` that version 5 works out by itself.
    result.diagnostics.push(...ts.getPreEmitDiagnostics(program).filter(({ code }) => code !== 5011));
    program.emit(undefined, (path, text) => void result.outputs.set(absolutePath(path, cwd), text));
  }

  function compileProject(named: string): void {
    const path = files.fileExists(named) ? named : `${named}/tsconfig.json`;
    if (seen.has(path)) return;
    seen.add(path);
    const host = {
      ...files.configHost(cwd),
      onUnRecoverableConfigFileDiagnostic: (fault: TypeScript.Diagnostic) => void result.diagnostics.push(fault),
    };
    const config = ts.getParsedCommandLineOfConfigFile(path, line.options, host);
    if (!config || files.isLacking) return;
    const source = config.options.configFile as TypeScript.TsConfigSourceFile | undefined;
    result.read.push(path, ...(source?.extendedSourceFiles ?? []));
    if (builds) for (const reference of config.projectReferences ?? []) compileProject(reference.path);
    compile(config);
  }

  const projects = builds ? line.fileNames : line.options.project ? [line.options.project] : [];
  if (projects.length > 0) for (const project of projects) compileProject(absolutePath(project, cwd));
  else if (line.fileNames.length > 0) compile(line);
  else {
    const path = ts.findConfigFile(cwd, files.fileExists);
    if (path) compileProject(path);
    else if (!files.isLacking)
      throw new UsageError('There is no tsconfig.json here. Name the files: tsc --noEmit a.ts');
  }
  return result;
}

export const tsc: Program = async (host) => {
  const ts = await loadTypeScript(host);
  if (host.argv.some((arg) => /^(-v|--version)$/.test(arg))) {
    host.stdout(`Version ${ts.version}\n`);
    return 0;
  }
  const files = await CompilerFiles.open(ts, host);
  const { diagnostics, read, outputs, sources } = await files.untilComplete(() => check(ts, files, host));
  await host.files.load([...outputs.keys()].map(parentOf));
  for (const [path, text] of outputs) host.files.write(path, new TextEncoder().encode(text));
  const errors = ts
    .sortAndDeduplicateDiagnostics(diagnostics)
    .filter(({ category }) => category === ts.DiagnosticCategory.Error);
  const place = { getCurrentDirectory: () => host.cwd, getCanonicalFileName: String, getNewLine: () => '\n' };
  host.stdout(ts.formatDiagnostics(errors, place));
  // The name has no line in it, so that an old error is known again after an edit above it.
  const tests = errors.map(
    (error): TestResult => ({
      file: error.file ? shortPath(absolutePath(error.file.fileName, host.cwd)) : 'tsconfig.json',
      name: `TS${error.code}: ${ts.flattenDiagnosticMessageText(error.messageText, '\n').split('\n')[0]}`,
      status: 'failed',
      message: ts.formatDiagnostic(error, place).trim(),
    }),
  );
  if (tests.length === 0 && sources > 0)
    tests.push({ file: 'tsconfig.json', name: 'no type errors', status: 'passed' });
  const filtered = host.argv.slice(1).some((arg) => /\.[cm]?[jt]sx?$/.test(arg));
  host.report({ runner: 'tsc', kind: 'types', complete: true, filtered, tests, loaded: ownFiles(read) });
  return errors.length > 0 ? 2 : 0;
};

import { TraceMap } from '@jridgewell/trace-mapping';
import { type Transform, transform } from 'sucrase';
import { loadedTypeScript } from '../typescript.ts';
import type { CompilerOptions } from './compiler-options.ts';
import { isTypeScript } from './resolve.ts';

const BEYOND_STRIPPING =
  /^\s*(export\s+)?(namespace|module)\s+[\w$.]+\s*\{|(^|[(,]|\bexport)\s*@[A-Za-z_$][\w$.]*[(\s]|\baccessor\s+[#\w]/m;

/** Namespaces and decorators need real code generated. A false alarm costs only time. */
export const needsCompiler = (file: string, source: string): boolean =>
  isTypeScript(file) && BEYOND_STRIPPING.test(source);

function definesFields({ useDefineForClassFields, target = 'esnext' }: CompilerOptions): boolean {
  return useDefineForClassFields ?? !/^es([356]|201\d|202[01])$/i.test(target);
}

/** TypeScript or JSX as JavaScript. Without a `map`, each line is where it was. Errors carry `loc.line`. */
export function toJavaScript(file: string, source: string, options: CompilerOptions): { code: string; map?: TraceMap } {
  if (needsCompiler(file, source)) return transpile(file, source, options);
  const transforms: Transform[] = isTypeScript(file) ? ['typescript'] : [];
  if (!/\.[cm]?ts$/.test(file)) transforms.push('jsx');
  const { code } = transform(source, {
    transforms,
    disableESTransforms: definesFields(options) || !/\bclass\b/.test(source),
    keepUnusedImports: options.verbatimModuleSyntax ?? false,
    production: true,
    jsxRuntime: options.jsx === 'react' ? 'classic' : 'automatic',
    jsxImportSource: options.jsxImportSource,
    jsxPragma: options.jsxFactory,
    jsxFragmentPragma: options.jsxFragmentFactory,
  });
  return { code };
}

function transpile(file: string, source: string, options: CompilerOptions) {
  const ts = loadedTypeScript(file);
  const { outputText, sourceMapText, diagnostics } = ts.transpileModule(source, {
    fileName: file,
    reportDiagnostics: true,
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.Preserve,
      jsx: options.jsx === 'react' ? ts.JsxEmit.React : ts.JsxEmit.ReactJSX,
      sourceMap: true,
      useDefineForClassFields: definesFields(options),
      experimentalDecorators: options.experimentalDecorators,
      emitDecoratorMetadata: options.emitDecoratorMetadata,
      verbatimModuleSyntax: options.verbatimModuleSyntax,
      jsxImportSource: options.jsxImportSource,
      jsxFactory: options.jsxFactory,
      jsxFragmentFactory: options.jsxFragmentFactory,
    },
  });
  const fault = diagnostics?.find((diagnostic) => diagnostic.file);
  if (fault?.file) {
    const { line, character } = fault.file.getLineAndCharacterOfPosition(fault.start ?? 0);
    const message = ts.flattenDiagnosticMessageText(fault.messageText, '\n');
    throw Object.assign(new SyntaxError(message), { loc: { line: line + 1, column: character } });
  }
  return { code: outputText, map: new TraceMap(sourceMapText as string) };
}

// Turns a module into the body of a function. Every line stays where it was, so that stack traces need no map.
import type {
  AnyNode,
  CallExpression,
  Identifier,
  Literal,
  ModuleDeclaration,
  NewExpression,
  Node,
  Program,
  Statement,
} from 'acorn';
import { ancestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { isFunction, namesBoundBy, referencesTo } from './references.ts';

export interface Dependency {
  specifier: string;
  /** The names that are imported from it. */
  names: string[];
  /** Whether `export *` passes it on. */
  star: boolean;
}

/** What rewritten code knows as `__ax`. */
export interface Context {
  import(specifier: unknown): Promise<unknown>;
  /** `Function`, for code that calls `import()`. */
  Function(...parts: string[]): unknown;
  meta?: object;
  /** Declares the exports, and the mock calls that must run before the dependencies load. */
  link?(getters: Record<string, () => unknown>, hoisted: (() => unknown)[]): void;
}

const HOISTED = /^(jest|vi|vitest)\.(mock|unmock|hoisted|enableAutomock|disableAutomock)$/;
const nameOf = (node: Identifier | Literal) => (node.type === 'Identifier' ? node.name : String(node.value));
const quote = JSON.stringify;

class Rewriter {
  readonly text: MagicString;
  readonly hoisted: string[] = [];
  /** Variables that hoisted statements set. */
  readonly variables: string[] = [];
  readonly dependencies: Dependency[] = [];
  readonly imports = new Map<string, string>();
  readonly exports = new Map<string, string>();
  awaits = false;

  constructor(source: string, program: Program) {
    this.text = new MagicString(source);
    const noteAwait = (_node: Node, _state: unknown, ancestors: Node[]) => {
      this.awaits ||= !ancestors.some(isFunction);
    };
    ancestor(program, {
      AwaitExpression: noteAwait,
      ForOfStatement: (node, state, ancestors) => node.await && noteAwait(node, state, ancestors),
      VariableDeclaration: (node, state, ancestors) => node.kind === 'await using' && noteAwait(node, state, ancestors),
      ImportExpression: (node) => this.replace(node.start, node.start + 'import'.length, '__ax.import'),
      NewExpression: (node) => this.#reachHiddenImport(node),
      CallExpression: (node) => this.#reachHiddenImport(node),
      MetaProperty: (node) => node.meta.name === 'import' && this.replace(node.start, node.end, '__ax.meta'),
    });
    for (const statement of program.body) this.#hoist(statement);
  }

  replace(start: number, end: number, text: string): void {
    this.text.update(start, end, text + this.text.original.slice(start, end).replace(/[^\n]+/g, ''));
  }

  /** Packages keep `import()` from their bundler by putting it in a string for `eval` or `Function`. */
  #reachHiddenImport({ callee, arguments: args }: CallExpression | NewExpression): void {
    const code = args.at(-1);
    if (callee.type !== 'Identifier' || !/^(eval|Function)$/.test(callee.name)) return;
    if (code?.type !== 'Literal' && code?.type !== 'TemplateLiteral') return;
    const calls = [...this.text.original.slice(code.start, code.end).matchAll(/(?<![.\w])import\s*\(/g)];
    for (const { index } of calls) this.text.appendLeft(code.start + index, '__ax.');
    if (calls.length > 0 && callee.name === 'Function') this.text.prependRight(callee.start, '__ax.');
  }

  /** A function declaration can be called from the top while its text stays in place. */
  #hoist(statement: Statement | ModuleDeclaration): void {
    const declarator = statement.type === 'VariableDeclaration' ? statement.declarations[0] : undefined;
    const value = statement.type === 'ExpressionStatement' ? statement.expression : declarator?.init;
    const call = value?.type === 'AwaitExpression' ? value.argument : value;
    if (call?.type !== 'CallExpression' || !HOISTED.test(this.text.original.slice(call.callee.start, call.callee.end)))
      return;
    const [path] = call.arguments;
    if (path?.type === 'ImportExpression') this.replace(path.start, path.start + 'import'.length, '');
    const name = `__axHoisted${this.hoisted.length}`;
    this.hoisted.push(name);
    if (declarator) {
      this.variables.push(...namesBoundBy(declarator.id));
      this.replace(statement.start, declarator.start, '(');
      this.text.appendLeft(declarator.end, ')');
    }
    this.text.prependRight(statement.start, `;${value === call ? '' : 'async '}function ${name}(){`);
    this.text.appendLeft(statement.end, '}');
  }

  /** The expression for a dependency's namespace, or for one name in it. */
  #binding(source: Literal, name?: string, star = false): string {
    const specifier = String(source.value);
    const known = this.dependencies.find((dependency) => dependency.specifier === specifier);
    const dependency = known ?? { specifier, names: [], star };
    if (!known) this.dependencies.push(dependency);
    dependency.star ||= star;
    const namespace = `__axM[${this.dependencies.indexOf(dependency)}]`;
    if (name === undefined) return namespace;
    dependency.names.push(name);
    return /^[a-z_$][\w$]*$/i.test(name) ? `${namespace}.${name}` : `${namespace}[${quote(name)}]`;
  }

  takeDeclaration(node: Statement | ModuleDeclaration): void {
    this.#rewriteDeclaration(node);
    if ('source' in node && node.source && !this.awaits)
      this.text.appendLeft(node.end, `yield ${this.dependencies.length};`);
  }

  #rewriteDeclaration(node: Statement | ModuleDeclaration): void {
    switch (node.type) {
      case 'ImportDeclaration':
        this.#binding(node.source);
        for (const specifier of node.specifiers) {
          const named = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : 'default';
          const name = specifier.type === 'ImportNamespaceSpecifier' ? undefined : named;
          this.imports.set(specifier.local.name, this.#binding(node.source, name));
        }
        this.replace(node.start, node.end, ';');
        break;
      case 'ExportAllDeclaration': {
        const namespace = this.#binding(node.source, undefined, !node.exported);
        if (node.exported) this.exports.set(nameOf(node.exported), namespace);
        this.replace(node.start, node.end, ';');
        break;
      }
      case 'ExportNamedDeclaration': {
        const { declaration, source } = node;
        const patterns = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
        for (const name of patterns.flatMap((each) => namesBoundBy(each?.id))) this.exports.set(name, name);
        if (source) this.#binding(source);
        for (const { local, exported } of node.specifiers)
          this.exports.set(nameOf(exported), source ? this.#binding(source, nameOf(local)) : nameOf(local));
        this.replace(node.start, declaration?.start ?? node.end, ';');
        break;
      }
      case 'ExportDefaultDeclaration': {
        const { declaration } = node;
        const name = declaration.type.endsWith('Declaration') && 'id' in declaration && declaration.id?.name;
        this.exports.set('default', name || '__axDefault');
        const keywords = this.text.original.indexOf('default', node.start) + 'default'.length;
        this.replace(node.start, keywords, name ? ';' : ';const __axDefault =');
        this.text.appendLeft(node.end, ';');
      }
    }
  }

  redirect(use: Identifier, parent: AnyNode): void {
    const target = this.imports.get(use.name) as string;
    const isCalled =
      (parent.type === 'CallExpression' && parent.callee === use) ||
      (parent.type === 'TaggedTemplateExpression' && parent.tag === use);
    // A bare `(0, f)` at the start of a line would call the line before it.
    this.replace(use.start, use.end, isCalled ? `__axId(${target})` : target);
  }
}

export function contextOf(load: Context['import']): Context {
  const context: Context = {
    import: load,
    // biome-ignore lint/complexity/useArrowFunction: it is called with `new`.
    Function: function (...parts) {
      return Function('__ax', `return ${Function(...parts)}`)(context);
    },
  };
  return context;
}

/** For CommonJS: dynamic imports, and hoisted mocks. */
export function rewriteScript(source: string, program: Program): string {
  const { text, hoisted, variables } = new Rewriter(source, program);
  const strict = program.body.some((node) => 'directive' in node && node.directive === 'use strict');
  return `${strict ? '"use strict";' : ''}${declare(variables)}${hoisted.map((name) => `${name}();`).join('')}${text}`;
}

const declare = (variables: string[]) => (variables.length > 0 ? `let ${variables};` : '');

/**
 * A generator that links the module in its first step and then evaluates it. Unless it awaits, it yields at each
 * import how many dependencies it needs from there on.
 */
export function rewriteModule(source: string, program: Program) {
  const rewriter = new Rewriter(source, program);
  const { text, imports, exports, hoisted, variables, dependencies, awaits } = rewriter;
  for (const statement of program.body) rewriter.takeDeclaration(statement);
  if (imports.size > 0) {
    const shorthands = new Set<number>();
    ancestor(program, { Property: (node) => node.shorthand && shorthands.add(node.start) });
    for (const [use, parent] of referencesTo(program, imports)) {
      rewriter.redirect(use, parent);
      if (shorthands.has(use.start)) text.prependRight(use.start, `${use.name}: `);
    }
  }
  const getters = [...exports].map(([name, local]) => `[${quote(name)}]:()=>${imports.get(local) ?? local}`);
  const prologue = `"use strict";${declare(variables)}__ax.link({${getters}},[${hoisted}]);yield;`;
  const code = `const __axId=f=>f;return ${awaits ? 'async ' : ''}function*(__axM){${prologue}${text}\n}`;
  return { code, dependencies, awaits };
}

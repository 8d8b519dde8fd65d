import type { AnyNode, Identifier, Node, Pattern, Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';

export function namesBoundBy(pattern: Pattern | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((property) =>
        namesBoundBy(property.type === 'RestElement' ? property : property.value),
      );
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesBoundBy);
    case 'RestElement':
      return namesBoundBy(pattern.argument);
    case 'AssignmentPattern':
      return namesBoundBy(pattern.left);
    default:
      return [];
  }
}

export const isFunction = (node: Node): boolean => /Function/.test(node.type);
const isBlock = (node: Node) => /^(BlockStatement|StaticBlock|SwitchStatement|For(In|Of)?Statement)$/.test(node.type);

/** The scope that `node` declares names in, and those names. `ancestors` ends with `node`. */
function* declarationsOf(node: AnyNode, ancestors: AnyNode[]): Generator<[Node | undefined, string[]]> {
  switch (node.type) {
    case 'VariableDeclaration': {
      const holdsVar = (above: Node, index: number) =>
        above.type === 'StaticBlock' || (index > 0 && isFunction(ancestors[index - 1] as Node));
      const names = node.declarations.flatMap(({ id }) => namesBoundBy(id));
      yield [ancestors.findLast(node.kind === 'var' ? holdsVar : isBlock), names];
      break;
    }
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      yield [ancestors.findLast(isBlock), namesBoundBy(node.id)];
      break;
    case 'FunctionExpression':
    case 'ClassExpression':
      yield [node, namesBoundBy(node.id)];
      break;
    case 'CatchClause':
      yield [node, namesBoundBy(node.param)];
  }
  if ('params' in node) yield [node, node.params.flatMap(namesBoundBy)];
}

/** Each use of one of the module's top-level `names` that no inner declaration shadows, with its parent. */
export function referencesTo(program: Program, names: Pick<Set<string>, 'has'>): [Identifier, AnyNode][] {
  const declared = new Map<Node | undefined, string[]>();
  const uses: [Identifier, AnyNode[]][] = [];
  fullAncestor(program, (node, _state, ancestors) => {
    if (node.type === 'Identifier' && names.has(node.name)) uses.push([node, ancestors.slice(0, -1)]);
    for (const [scope, bound] of declarationsOf(node, ancestors)) {
      const shadowing = bound.filter((name) => names.has(name));
      if (shadowing.length > 0) declared.set(scope, [...(declared.get(scope) ?? []), ...shadowing]);
    }
  });
  // What a `switch` tests stands outside the scope of its cases.
  const holds = (scope: AnyNode, use: Node) => scope.type !== 'SwitchStatement' || use.start >= scope.discriminant.end;
  return uses
    .filter(
      ([use, ancestors]) => !ancestors.some((scope) => declared.get(scope)?.includes(use.name) && holds(scope, use)),
    )
    .map(([use, ancestors]) => [use, ancestors.at(-1) as AnyNode]);
}

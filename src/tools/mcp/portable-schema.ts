// MCP allows any JSON Schema, and a model API refuses the whole request for one tool whose schema it does not take.
// The server remains the judge of its arguments, so a schema may be loosened.
import type { Input } from '../../agent/log/records.ts';
import { isObject } from '../../agent/values.ts';

/** Keywords whose values are data, whatever they look like. */
const DATA = new Set(['enum', 'const', 'default', 'examples']);
const BY_NAME = new Set(['properties', 'patternProperties', '$defs', 'definitions']);
const DEFINITION = /^#\/(\$defs|definitions)\/[^/]+$/;

const mapValues = (fields: Input, change: (value: unknown, key: string) => unknown): Input =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key)]));

function pointedAt(root: Input, reference: string): Input | undefined {
  const step = (from: unknown, key: string) => Object(from)[key.replaceAll('~1', '/').replaceAll('~0', '~')];
  const found = reference.startsWith('#') ? reference.split('/').slice(1).reduce(step, root) : undefined;
  return isObject(found) ? found : undefined;
}

/** `inlines` is off inside what was itself inlined, so that no chain or ring of references can grow without end. */
function loosen(node: unknown, root: Input, inlines: boolean): unknown {
  if (Array.isArray(node)) return node.map((each) => loosen(each, root, inlines));
  if (!isObject(node)) return node;
  const { $ref, ...rest } = node;
  if (typeof $ref === 'string' && !(DEFINITION.test($ref) && pointedAt(root, $ref))) {
    const { $ref: _further, ...target } = (inlines && pointedAt(root, $ref)) || {};
    return loosen({ ...target, ...rest }, root, false);
  }
  const schema = mapValues(node, (value, key) => {
    if (DATA.has(key)) return value;
    const inner = (each: unknown) => loosen(each, root, inlines);
    return BY_NAME.has(key) && isObject(value) ? mapValues(value, inner) : inner(value);
  });
  if ([schema.type].flat().includes('array')) schema.items ??= {};
  const { enum: options, ...open } = schema;
  const kinds = new Set(Array.isArray(options) ? options.flatMap((each) => (each === null ? [] : typeof each)) : []);
  if (kinds.size < 2 && !kinds.has('object')) return schema;
  return { ...open, description: `${open.description ?? ''} One of ${JSON.stringify(options)}.`.trim() };
}

/** An object with `properties`, no choice of shapes at the top, and references only to its own definitions. */
export function portableSchema(given: Input): Input {
  const { $schema: _dialect, oneOf, anyOf, allOf, not: _not, ...schema } = loosen(given, given, true) as Input;
  const shapes = [oneOf, anyOf, allOf]
    .flat()
    .filter(isObject)
    .map((shape) => (typeof shape.$ref === 'string' ? (pointedAt(schema, shape.$ref) ?? {}) : shape));
  const offered = [...shapes, schema].flatMap(({ properties }) => Object.entries(properties ?? {}));
  const properties = new Map<string, unknown>();
  for (const [name, property] of offered) {
    const other = Object(schema.properties)[name] ? undefined : properties.get(name);
    const differs = other && JSON.stringify(other) !== JSON.stringify(property);
    properties.set(name, differs ? { anyOf: [other, property] } : property);
  }
  return { ...schema, properties: Object.fromEntries(properties) };
}

// The part of JSON Schema that repair goes by: types, properties, items, enums, unions and local references.
import type { Input } from '../log/records.ts';
import { isObject } from '../values.ts';

export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: unknown;
  items?: Schema;
  enum?: unknown[];
  nullable?: boolean;
  anyOf?: Schema[];
  oneOf?: Schema[];
  $ref?: string;
}

const MOST_HOPS = 8;

/** The plain schemas of which a value may meet any one. What cannot be followed allows everything. */
export function choicesOf(schema: unknown, root: Schema, hops = 0): Schema[] {
  if (!isObject(schema) || hops > MOST_HOPS) return [{}];
  const { $ref, anyOf, oneOf, type, properties } = schema as Schema;
  if (typeof $ref === 'string') {
    const step = (from: unknown, key: string) => (isObject(from) ? from[key] : undefined);
    return choicesOf($ref.split('/').slice(1).reduce(step, root), root, hops + 1);
  }
  const union = anyOf ?? oneOf;
  if (Array.isArray(union) && !properties) return union.flatMap((choice) => choicesOf(choice, root, hops + 1));
  return Array.isArray(type) ? type.map((one) => ({ ...schema, type: one })) : [schema];
}

export const requiredOf = (schema: Schema): string[] => (Array.isArray(schema.required) ? schema.required : []);

export const propertyOf = ({ properties }: Schema, key: string): Schema | undefined =>
  properties && Object.hasOwn(properties, key) ? properties[key] : undefined;

export function hasType(value: unknown, schema: Schema): boolean {
  if (value === null && schema.nullable) return true;
  switch (schema.type) {
    case 'string':
    case 'number':
    case 'boolean':
      return typeof value === schema.type;
    case 'integer':
      return Number.isInteger(value);
    case 'array':
      return Array.isArray(value);
    case 'object':
      return isObject(value);
    case 'null':
      return value === null;
    default:
      return true;
  }
}

export function conforms(value: unknown, schema: unknown, root: Schema): boolean {
  return choicesOf(schema, root).some((choice) => {
    if (!hasType(value, choice) || (Array.isArray(choice.enum) && !isAmong(value, choice.enum))) return false;
    if (Array.isArray(value)) return value.every((item) => conforms(item, choice.items, root));
    return !isObject(value) || hasProperties(value, choice, root);
  });
}

const isAmong = (value: unknown, options: unknown[]): boolean =>
  options.some((option) => JSON.stringify(option) === JSON.stringify(value));

const hasProperties = (value: Input, schema: Schema, root: Schema): boolean =>
  requiredOf(schema).every((key) => Object.hasOwn(value, key)) &&
  Object.entries(value).every(([key, inner]) => conforms(inner, propertyOf(schema, key), root));

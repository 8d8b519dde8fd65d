import { z } from 'zod';
import { Settings } from './schema.ts';

type Group = 'permissions' | 'gates';

/** The dotted name of one setting, as the policy locks it and the screen shows it. */
export type SettingPath =
  Exclude<keyof Settings, Group> | { [Key in Group]: `${Key}.${keyof Settings[Key] & string}` }[Group];

export type SettingValue<Path extends SettingPath> = Path extends `${infer Key extends Group}.${infer Field}`
  ? Settings[Key][Field & keyof Settings[Key]]
  : Settings[Path & keyof Settings];

/** Each setting's own schema, by path. */
export const SETTINGS = Object.fromEntries(
  Object.entries(Settings.shape).flatMap(([key, schema]): [string, z.ZodType][] =>
    schema instanceof z.ZodPrefault
      ? Object.entries(schema.unwrap().shape).map(([field, inner]) => [`${key}.${field}`, inner])
      : [[key, schema]],
  ),
) as Record<SettingPath, z.ZodType>;

/** Undefined when the layer does not set it. */
export const valueAt = <Path extends SettingPath>(layer: object, path: Path) =>
  path.split('.').reduce<unknown>((value, key) => Object(value)[key], layer) as SettingValue<Path> | undefined;

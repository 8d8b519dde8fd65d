// Reads settings that were written for Claude Code: keeps all that works here, and names all that does not.
import type { z } from 'zod';
import { HookEvent } from '../hooks/events.ts';
import { Behavior } from '../log/records.ts';
import { isObject } from '../values.ts';
import type { SettingsProblem } from './layers.ts';
import { describeIssues, type Fields } from './parse.ts';
import { Hook, HookGroup, McpServer, McpServerName, Rule, Settings, type SettingsInput } from './schema.ts';

export type Finding = Pick<SettingsProblem, 'kind' | 'path' | 'message' | 'fatal'>;

const HOOK_TYPES: unknown[] = Hook.options.map(({ shape }) => shape.type.value);
const BRIDGE =
  'A browser cannot start a program. Run this server behind a bridge, such as mcp-proxy, and give its address as "url".';

class Salvage {
  readonly findings: Finding[] = [];

  #note(kind: Finding['kind'], path: string, message: string, fatal = false): undefined {
    this.findings.push({ kind, path, message: `${path}: ${message}`, fatal });
  }

  #unsupported(path: string, what = 'This setting'): undefined {
    this.#note('unsupported', path, `${what} is not supported here, and has no effect.`);
  }

  #parse<Schema extends z.ZodType>(schema: Schema, value: unknown, path: string): z.output<Schema> | undefined {
    const result = schema.safeParse(value);
    return result.success
      ? result.data
      : this.#note('invalid', path, `${describeIssues(result.error)}. It is left out.`);
  }

  /** As `#parse`, and names each field that the schema dropped. */
  #parseFields<Parsed extends object>(schema: z.ZodType<Parsed>, value: unknown, path: string): Parsed | undefined {
    const parsed = this.#parse(schema, value, path);
    if (parsed && isObject(value))
      for (const key of Object.keys(value)) if (!Object.hasOwn(parsed, key)) this.#unsupported(`${path}.${key}`);
    return parsed;
  }

  #entries(value: unknown, path: string, fatal = false): [string, unknown][] {
    if (isObject(value)) return Object.entries(value);
    return this.#note('invalid', path, 'Expected an object, between { and }.', fatal) ?? [];
  }

  #list<Item>(value: unknown, path: string, read: (item: unknown, path: string) => Item | undefined, fatal = false) {
    if (Array.isArray(value)) return value.flatMap((item, index) => read(item, `${path}.${index}`) ?? []);
    return this.#note('invalid', path, 'Expected a list, between [ and ].', fatal) ?? [];
  }

  /** Fills in `${NAME:-default}`. There is no environment, so a variable without a default spoils the entry. */
  #expand(entry: unknown, path: string): unknown {
    const text = JSON.stringify(entry).replace(/\$\{\w+:-([^}"]*)\}/g, '$1');
    const variable = /\$\{\w+\}/.exec(text)?.[0];
    if (!variable) return JSON.parse(text);
    this.#note(
      'invalid',
      path,
      `A browser has no environment to read ${variable} from. Enter this in Settings instead.`,
    );
  }

  /** A run must not go on without a rule that restricts it. */
  #rule(value: unknown, path: string, restricts: boolean): string | undefined {
    const { error } = Rule.safeParse(value);
    if (!error || !restricts) return this.#parse(Rule, value, path);
    return this.#note('invalid', path, `${describeIssues(error)}. Mend or remove it.`, true);
  }

  #permissions(value: unknown): Fields {
    const { shape } = Settings.shape.permissions.unwrap();
    const kept: Fields = {};
    for (const [key, field] of this.#entries(value, 'permissions', true)) {
      const path = `permissions.${key}`;
      if (Behavior.safeParse(key).success)
        kept[key] = this.#list(field, path, (rule, at) => this.#rule(rule, at, key !== 'allow'), key !== 'allow');
      else if (key === 'defaultMode')
        kept[key] = this.#parse(shape.defaultMode, field === 'manual' ? 'default' : field, path);
      else if (key === 'disableBypassPermissionsMode') kept[key] = this.#parse(shape[key], field, path);
      else this.#unsupported(path);
    }
    return withoutGaps(kept);
  }

  #hook(value: unknown, path: string): Hook | undefined {
    if (isObject(value) && typeof value.type === 'string' && !HOOK_TYPES.includes(value.type))
      return this.#unsupported(path, `The hook type ${JSON.stringify(value.type)}`);
    return this.#parseFields(Hook, value, path);
  }

  #group(value: unknown, path: string): HookGroup | undefined {
    if (!isObject(value)) return this.#parse(HookGroup, value, path);
    const hooks = this.#list(value.hooks, `${path}.hooks`, (hook, at) => this.#hook(hook, at));
    return hooks.length ? this.#parseFields(HookGroup, { ...value, hooks }, path) : undefined;
  }

  #hooks(value: unknown): Fields {
    const events = this.#entries(value, 'hooks').map(([event, groups]) => {
      const path = `hooks.${event}`;
      if (!HookEvent.safeParse(event).success) return [event, this.#unsupported(path, 'This event')];
      const kept = this.#list(groups, path, (group, at) => this.#group(group, at));
      return [event, kept.length ? kept : undefined];
    });
    return withoutGaps(Object.fromEntries(events));
  }

  #server(name: string, value: unknown): McpServer | undefined {
    const path = `mcpServers.${name}`;
    if (isObject(value) && (value.type === 'stdio' || (value.command && !value.url)))
      return this.#note('stdio', path, BRIDGE);
    if (!this.#parse(McpServerName, name, path)) return undefined;
    const server = this.#expand(value, path);
    if (server === undefined) return undefined;
    const aliased = isObject(server) && server.type === 'streamable-http' ? { ...server, type: 'http' } : server;
    return this.#parseFields(McpServer, aliased, path);
  }

  field(key: string, value: unknown): unknown {
    if (key === 'permissions') return this.#permissions(value);
    if (key === 'hooks') return this.#hooks(value);
    if (key === 'mcpServers') {
      const servers = this.#entries(value, key).map(([name, server]) => [name, this.#server(name, server)]);
      return withoutGaps(Object.fromEntries(servers));
    }
    const known = Settings.keyof().safeParse(key);
    if (!known.success) return this.#unsupported(key);
    return this.#parse(Settings.shape[known.data], value, key) === undefined ? undefined : value;
  }
}

export const withoutGaps = <Value extends object>(fields: Value): Value =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Value;

/** The result is always valid settings. */
export function salvageSettings(fields: Fields): { settings: SettingsInput; findings: Finding[] } {
  const salvage = new Salvage();
  const entries = Object.entries(fields).map(([key, value]) => [key, salvage.field(key, value)]);
  return { settings: withoutGaps(Object.fromEntries(entries)), findings: salvage.findings };
}

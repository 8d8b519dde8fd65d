import type { z } from 'zod';
import { messageOf } from '../failure.ts';
import { Behavior, type PermissionMode } from '../log/records.ts';
import { type FolderFiles, readFolderLayer, type SettingsFile } from './folder-layer.ts';
import { distinct, joinLayers } from './join.ts';
import { LAYERS, type LayeredRule, type ResolvedSettings, type SettingsProblem } from './layers.ts';
import { describeIssues, parseSettingsText } from './parse.ts';
import { reachOf } from './reach.ts';
import { Policy, type PolicyInput, Settings, type SettingsInput } from './schema.ts';

/** The user's answer, for the folder's requests as they were then. */
interface TrustAnswer {
  trusted: boolean;
  fingerprint: string;
}

export interface SettingsSources {
  policy?: PolicyInput | SettingsFile;
  /** As stored, and so not yet known to be valid. */
  user?: unknown;
  /** Its settings files, or why it cannot be opened. */
  folder?: FolderFiles | Error;
  /** `true` trusts whatever the folder asks for. */
  trust?: TrustAnswer | true;
  /** The app's own origin, which needs no leave. */
  ownOrigin?: string;
}

const UNREADABLE = {
  policy: (why: string) => `policy.json cannot be used: ${why}. Runs stop until the administrator mends it.`,
  user: (why: string) =>
    `Your stored settings cannot be used: ${why}. Runs stop until you replace them under Settings → JSON.`,
};

/** All of the layer, or none of it and a fatal problem: a part that was skipped might have been a restriction. */
function readWhole<Schema extends z.ZodObject>(
  layer: 'policy' | 'user',
  schema: Schema,
  source: unknown,
  problems: SettingsProblem[],
): z.input<Schema> | undefined {
  try {
    if (source instanceof Error) throw source;
    const fields = typeof source === 'string' ? parseSettingsText(source) : source;
    const { error } = schema.safeParse(fields);
    if (error) throw new Error(describeIssues(error));
    return fields as z.input<Schema>;
  } catch (error) {
    problems.push({ layer, kind: 'unreadable', message: UNREADABLE[layer](messageOf(error)), fatal: true });
  }
}

function lockedBy({ hooks: _joined, permissions = {}, gates = {}, ...whole }: SettingsInput): string[] {
  const modes = Object.keys(permissions).filter((key) => !Behavior.safeParse(key).success);
  return [
    ...Object.keys(whole),
    ...modes.map((key) => `permissions.${key}`),
    ...Object.keys(gates).map((key) => `gates.${key}`),
  ];
}

/** The browser does not say where a folder is, so a restriction by absolute path holds nothing back, even inside it. */
function outsideFolder({ behavior, rule, layer }: LayeredRule): SettingsProblem[] {
  if (behavior === 'allow' || !/^(Read|Edit|Write)\(\s*(~\/(?!\.)|\/\/(?!\*|workspace\b))/.test(rule)) return [];
  const message = `${rule} names a place on the disk, and fits nothing here. For a path inside the folder, write it from the folder’s top.`;
  return [{ layer, kind: 'unsupported', path: `permissions.${behavior}`, message, fatal: false }];
}

/** The mode that holds when `mode` is asked for, by a setting, the user or a hook. */
export const permittedMode = ({ permissions }: Settings, mode: PermissionMode): PermissionMode =>
  mode === 'bypassPermissions' && permissions.disableBypassPermissionsMode ? 'default' : mode;

/** What an unreadable policy leaves: nothing that the administrator might have forbidden. */
const CLOSED: PolicyInput = { mode: 'internal', allowedOrigins: [], sharing: false };

export function resolveSettings(sources: SettingsSources = {}): ResolvedSettings {
  const problems: SettingsProblem[] = [];
  const { policy: policySource = {}, user: userSource = {} } = sources;
  const { allowedOrigins, localServers, ...policy } = readWhole('policy', Policy, policySource, problems) ?? CLOSED;
  const user = readWhole('user', Settings, userSource, problems) ?? {};
  const { always, asks, problems: folderProblems } = readFolderLayer(sources.folder ?? {});

  // The text itself, not a digest: it is short, and no two requests can share one.
  const fingerprint = JSON.stringify(asks);
  const answer = sources.trust === true ? { trusted: true, fingerprint } : sources.trust;
  const answered = answer?.fingerprint === fingerprint;
  const trusted = answered && answer.trusted;
  const folder = trusted ? joinLayers(always, asks) : always;

  const own = {
    ...joinLayers(user, folder),
    checks: distinct(user.checks, folder.checks),
    mcpServers: { ...folder.mcpServers, ...user.mcpServers },
  };
  const settings = Settings.parse(joinLayers(policy, own));
  settings.permissions.defaultMode = permittedMode(settings, settings.permissions.defaultMode);

  const layers = { policy, user, folder };
  const reach = reachOf(settings, layers, allowedOrigins, sources.ownOrigin);
  const rules = LAYERS.flatMap((layer) =>
    Behavior.options.flatMap((behavior) =>
      (layers[layer].permissions?.[behavior] ?? []).map((rule) => ({ behavior, rule, layer })),
    ),
  );
  return {
    settings,
    layers,
    locked: lockedBy(policy),
    rules,
    origins: reach.origins,
    allowedOrigins,
    localServers,
    trust: Object.keys(asks).length ? { trusted, answered, fingerprint, asks } : undefined,
    problems: [...problems, ...folderProblems, ...reach.problems, ...rules.flatMap(outsideFolder)],
  };
}

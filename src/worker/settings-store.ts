import { z } from 'zod';
import { messageOf } from '../agent/failure.ts';
import type { FolderFiles } from '../agent/settings/folder-layer.ts';
import type { ResolvedSettings } from '../agent/settings/layers.ts';
import { describeIssues, isFields } from '../agent/settings/parse.ts';
import { resolveSettings, type SettingsSources } from '../agent/settings/resolve.ts';
import { withoutGaps } from '../agent/settings/salvage.ts';
import { Settings } from '../agent/settings/schema.ts';
import type { Services, SettingsStore } from './services.ts';
import { readFolderFiles, readPolicy } from './settings-files.ts';

const USER_KEY = 'settings';
const trustKey = (workspace: string) => `trust:${workspace}`;
/** An edit to a folder's settings that is made outside the app counts within this time. */
const FOLDER_FRESH_MS = 2000;

const StoredTrust = z.object({ trusted: z.boolean(), fingerprint: z.string() }).optional().catch(undefined);

interface Reading {
  at: number;
  result: Promise<ResolvedSettings>;
}

const keyOf = (sources: SettingsSources) =>
  JSON.stringify(sources, (_, value) => (value instanceof Error ? { error: value.message } : value));

export function createSettingsStore({
  db,
  baseUrl,
  folders,
  notify,
  listen,
}: Pick<Services, 'db' | 'baseUrl' | 'folders' | 'notify' | 'listen'>): SettingsStore {
  const asError = (error: unknown) => new Error(messageOf(error));
  const policy = readPolicy(db, baseUrl).catch(asError);
  const readings = new Map<string | undefined, Reading>();
  const known = new Map<string | undefined, { key: string; sources: SettingsSources; resolved: ResolvedSettings }>();

  listen((notice) => {
    if (notice.type === 'changed' && (notice.what === 'settings' || notice.what === 'workspaces')) readings.clear();
  });

  const stored = async (key: string) => (await db.values.get(key))?.value;

  async function folderSources(workspace: string): Promise<SettingsSources> {
    const folder = await folders
      .open(workspace)
      .then(readFolderFiles)
      .catch((error): FolderFiles => ({ '.ax/settings.json': asError(error) }));
    return { folder, trust: StoredTrust.parse(await stored(trustKey(workspace))) };
  }

  async function read(workspace: string | undefined): Promise<ResolvedSettings> {
    const [user, folder] = await Promise.all([
      stored(USER_KEY).catch(asError),
      workspace === undefined ? {} : folderSources(workspace),
    ]);
    const sources: SettingsSources = { policy: await policy, user, ...folder, ownOrigin: new URL(baseUrl).origin };
    const key = keyOf(sources);
    const before = known.get(workspace);
    if (before?.key === key) return before.resolved;
    const resolved = resolveSettings(sources);
    known.set(workspace, { key, sources, resolved });
    // Only a change to the folder's files has not been announced already.
    if (before && keyOf({ folder: sources.folder }) !== keyOf({ folder: before.sources.folder }))
      notify({ type: 'changed', what: 'settings' });
    return resolved;
  }

  function refresh(workspace?: string): Promise<ResolvedSettings> {
    const result = read(workspace);
    readings.set(workspace, { at: performance.now(), result });
    return result;
  }

  function announce(): void {
    readings.clear();
    notify({ type: 'changed', what: 'settings' });
  }

  async function write(change: (before: unknown) => unknown): Promise<void> {
    await db.transaction('rw', db.values, async () => {
      const value = change(await stored(USER_KEY));
      const { error } = Settings.safeParse(value);
      if (error) throw new Error(`These settings are not valid. ${describeIssues(error)}`);
      await db.values.put({ key: USER_KEY, value });
    });
    announce();
  }

  return {
    refresh,
    resolve(workspace) {
      const reading = readings.get(workspace);
      return reading && performance.now() - reading.at < FOLDER_FRESH_MS ? reading.result : refresh(workspace);
    },
    // What is not an object stays as it is, and is refused: a patch must not pass damaged settings off as empty ones.
    update: (patch) =>
      write((before = {}) => {
        if (!isFields(patch)) return patch;
        return isFields(before) ? withoutGaps({ ...before, ...patch }) : before;
      }),
    replace: (settings) => write(() => settings),
    async trust(workspace, trusted, shown) {
      const fingerprint = shown ?? (await refresh(workspace)).trust?.fingerprint;
      if (fingerprint === undefined) return;
      await db.values.put({ key: trustKey(workspace), value: { trusted, fingerprint } });
      announce();
    },
  };
}

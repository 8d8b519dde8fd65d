import { z } from 'zod';
import { messageOf } from '../agent/failure.ts';
import type { Folder } from '../agent/ports/files.ts';
import { FOLDER_FILES, type FolderFiles } from '../agent/settings/folder-layer.ts';
import type { ResolvedSettings } from '../agent/settings/layers.ts';
import { describeIssues } from '../agent/settings/parse.ts';
import { resolveSettings, type SettingsSources } from '../agent/settings/resolve.ts';
import { withoutGaps } from '../agent/settings/salvage.ts';
import { Settings } from '../agent/settings/schema.ts';
import { isObject } from '../agent/values.ts';
import { touchedBy } from '../workspace/journal.ts';
import type { Services, SettingsStore } from './services.ts';
import { readFolderFiles, readPolicy } from './settings-files.ts';

const USER_KEY = 'settings';
const trustKey = (workspace: string) => `trust:${workspace}`;
/** Where the browser cannot watch a folder, an edit to its settings counts within this time. */
const UNWATCHED_FRESH_MS = 2000;

const StoredTrust = z.object({ trusted: z.boolean(), fingerprint: z.string() }).optional().catch(undefined);

interface Watch {
  folder: Folder;
  cursor: number;
}

interface Reading {
  at: number;
  resolved: ResolvedSettings;
  watch?: Watch;
}

const keyOf = (sources: SettingsSources) =>
  JSON.stringify(sources, (_, value) => (value instanceof Error ? { error: value.message } : value));

const isUsable = (policy: SettingsSources['policy']) =>
  !resolveSettings({ policy }).problems.some(({ fatal }) => fatal);

export function createSettingsStore({
  db,
  baseUrl,
  folders,
  notify,
  listen,
}: Pick<Services, 'db' | 'baseUrl' | 'folders' | 'notify' | 'listen'>): SettingsStore {
  const asError = (error: unknown) => new Error(messageOf(error));
  let policy = readPolicy(db, baseUrl).catch(asError);
  const readings = new Map<string | undefined, Promise<Reading>>();
  const known = new Map<string | undefined, { key: string; resolved: ResolvedSettings }>();

  listen((notice) => {
    if (notice.type === 'changed' && (notice.what === 'settings' || notice.what === 'workspaces')) readings.clear();
  });

  const stored = async (key: string) => (await db.values.get(key))?.value;

  async function readFolder(workspace: string): Promise<{ files: FolderFiles | Error; watch?: Watch }> {
    try {
      const folder = await folders.open(workspace);
      const { cursor } = await folder.changedSince();
      return { files: await readFolderFiles(folder), watch: { folder, cursor } };
    } catch (error) {
      return { files: asError(error) };
    }
  }

  async function read(workspace: string | undefined): Promise<Reading> {
    const at = performance.now();
    const [user, folder, trust] = await Promise.all([
      stored(USER_KEY).catch(asError),
      workspace === undefined ? undefined : readFolder(workspace),
      workspace === undefined ? undefined : stored(trustKey(workspace)).then(StoredTrust.parse),
    ]);
    const sources = { policy: await policy, user, folder: folder?.files, trust, ownOrigin: new URL(baseUrl).origin };
    const key = keyOf(sources);
    const before = known.get(workspace);
    const resolved = before?.key === key ? before.resolved : resolveSettings(sources);
    known.set(workspace, { key, resolved });
    return { at, resolved, watch: folder?.watch };
  }

  async function refresh(workspace?: string): Promise<ResolvedSettings> {
    const reading = read(workspace);
    readings.set(workspace, reading);
    reading.catch(() => readings.delete(workspace));
    return (await reading).resolved;
  }

  async function isFresh({ at, watch }: Reading): Promise<boolean> {
    const changes = await watch?.folder.changedSince(watch.cursor);
    if (!watch || !changes?.paths) return performance.now() - at < UNWATCHED_FRESH_MS;
    if (FOLDER_FILES.some(touchedBy(changes))) return false;
    watch.cursor = changes.cursor;
    return true;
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
    async resolve(workspace) {
      const reading = await readings.get(workspace);
      return reading && (await isFresh(reading)) ? reading.resolved : refresh(workspace);
    },
    async rereadPolicy() {
      const [before, now] = [await policy, await readPolicy(db, baseUrl, isUsable).catch(asError)];
      if (now === before || !isUsable(now)) return;
      policy = Promise.resolve(now);
      announce();
    },
    // What is not an object stays as it is, and is refused: a patch must not pass damaged settings off as empty ones.
    update: (patch) =>
      write((before = {}) => {
        if (!isObject(patch)) return patch;
        return isObject(before) ? withoutGaps({ ...before, ...patch }) : before;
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

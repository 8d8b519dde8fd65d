import { messageOf } from '../failure.ts';
import { distinct, joinLayers } from './join.ts';
import type { SettingsProblem } from './layers.ts';
import { type Fields, parseSettingsText } from './parse.ts';
import { type Finding, salvageSettings } from './salvage.ts';
import { Settings, type SettingsInput } from './schema.ts';

/** Each outranks those after it. */
export const FOLDER_FILES = [
  '.ax/settings.local.json',
  '.ax/settings.json',
  '.claude/settings.local.json',
  '.claude/settings.json',
  '.mcp.json',
] as const;

/** A file's text, or why it could not be read. */
export type SettingsFile = string | Error;
export type FolderFiles = Partial<Record<(typeof FOLDER_FILES)[number], SettingsFile>>;

export interface FolderLayer {
  /** What holds in any folder: it can only restrict. */
  always: SettingsInput;
  /** What holds once the folder is trusted. */
  asks: SettingsInput;
  problems: SettingsProblem[];
}

const FOR_FOLDERS = ['permissions', 'hooks', 'checks', 'mcpServers'];

const notForFolders = (path: string): Finding => ({
  kind: 'not-for-folders',
  path,
  message: `${path}: A folder cannot set this. Set it in Settings.`,
  fatal: false,
});

function fieldsOf(file: SettingsFile): Fields {
  if (file instanceof Error) throw file;
  return file.trim() ? parseSettingsText(file) : {};
}

function readFile(fields: Fields): { settings: SettingsInput; findings: Finding[] } {
  const forbidden = Object.keys(fields).filter(
    (key) => Object.hasOwn(Settings.shape, key) && !FOR_FOLDERS.includes(key),
  );
  const read = salvageSettings(Object.fromEntries(Object.entries(fields).filter(([key]) => !forbidden.includes(key))));
  if (read.settings.permissions?.defaultMode) forbidden.push('permissions.defaultMode');
  return { settings: read.settings, findings: [...forbidden.map(notForFolders), ...read.findings] };
}

const unlessEmpty = (key: string, value: object = {}) => (Object.keys(value).length ? { [key]: value } : {});

export function readFolderLayer(files: FolderFiles | Error): FolderLayer {
  if (files instanceof Error)
    return {
      always: {},
      asks: {},
      problems: [{ layer: 'folder', kind: 'closed', message: files.message, fatal: true }],
    };
  const problems: SettingsProblem[] = [];
  const switchedOff: unknown[] = [];
  let all: SettingsInput = {};
  for (const file of FOLDER_FILES) {
    try {
      const { disabledMcpjsonServers, ...fields } = fieldsOf(files[file] ?? '');
      switchedOff.push(...[disabledMcpjsonServers].flat());
      const { settings, findings } = readFile(fields);
      problems.push(...findings.map((finding) => ({ ...finding, layer: 'folder' as const, file })));
      const mcpServers = { ...settings.mcpServers, ...all.mcpServers };
      all = { ...joinLayers(all, settings), mcpServers, checks: distinct(all.checks, settings.checks) };
    } catch (error) {
      // Any file but the list of servers may hold deny rules, and a run must not go on without them.
      const fatal = file !== '.mcp.json';
      const message = `${file} cannot be read: ${messageOf(error)}. ${fatal ? 'Runs in this folder stop until it is mended or removed.' : 'Its servers are left out.'}`;
      problems.push({ layer: 'folder', file, kind: 'unreadable', message, fatal });
    }
  }
  const { allow = [], defaultMode: _ignored, ...restrictions } = all.permissions ?? {};
  const servers = Object.entries(all.mcpServers ?? {}).filter(([name]) => !switchedOff.includes(name));
  return {
    always: unlessEmpty('permissions', restrictions),
    asks: {
      ...unlessEmpty('permissions', unlessEmpty('allow', allow)),
      ...unlessEmpty('hooks', all.hooks),
      ...unlessEmpty('checks', all.checks),
      ...unlessEmpty('mcpServers', Object.fromEntries(servers)),
    },
    problems,
  };
}

import type { DeviceApi } from './api/device.ts';
import type { DraftApi } from './api/drafts.ts';
import type { EditingApi } from './api/editing.ts';
import type { HistoryApi } from './api/history.ts';
import type { InsightsApi } from './api/insights.ts';
import type { McpApi } from './api/mcp.ts';
import type { ModelApi } from './api/models.ts';
import type { SessionApi } from './api/sessions.ts';
import type { SettingsApi } from './api/settings.ts';
import type { SharingApi } from './api/sharing.ts';
import type { SkillApi } from './api/skills.ts';
import type { StorageApi } from './api/storage.ts';
import type { TrialApi } from './api/trials.ts';
import type { WorkspaceApi } from './api/workspaces.ts';

/** The one contract between the screen and the worker. `window.ax` is this same API. */
export type Api = SessionApi &
  DraftApi &
  EditingApi &
  HistoryApi &
  InsightsApi &
  WorkspaceApi &
  SharingApi &
  StorageApi &
  SettingsApi &
  ModelApi &
  DeviceApi &
  McpApi &
  SkillApi &
  TrialApi;

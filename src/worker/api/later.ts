import type { Services } from '../services.ts';
import type { SessionHost } from '../sessions/host.ts';
import { deviceApi } from './device.ts';
import { editingApi } from './editing.ts';
import { historyApi } from './history.ts';
import { insightsApi } from './insights.ts';
import { modelApi } from './models.ts';
import { sharingApi } from './sharing.ts';
import { skillApi } from './skills.ts';
import { storageApi } from './storage.ts';
import { trialApi } from './trials.ts';

/** The parts of the API that the prompt box does not wait for. */
export const laterApi = (services: Services, sessions: SessionHost) => ({
  ...deviceApi(services),
  ...editingApi(services),
  ...historyApi(services, sessions),
  ...insightsApi(services),
  ...modelApi(services),
  ...sharingApi(services),
  ...skillApi(services),
  ...storageApi(services, sessions),
  ...trialApi(services),
});

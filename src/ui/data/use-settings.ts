import type { ResolvedSettings } from '../../agent/settings/layers.ts';
import { ax } from '../../worker/connect.ts';
import { type Query, useQuery } from './use-query.ts';

export const useSettings = (workspace?: string): Query<ResolvedSettings> =>
  useQuery(() => ax.getSettings(workspace), [workspace], ['settings']);

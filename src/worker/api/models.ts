import { originOf, policyAllows } from '../../agent/settings/origins.ts';
import {
  type ConnectionProblem,
  type Listing,
  listModels,
  problemWith,
  testModel,
  type Vantage,
} from '../../models/diagnosis.ts';
import type { Server } from '../../models/endpoint.ts';
import type { Services } from '../services.ts';

export interface ModelApi {
  listModels(server: Server): Promise<Listing | { problem: ConnectionProblem }>;
  /** Makes one small request that offers a tool. */
  testModel(model: Server & { name: string }): Promise<{ ms: number } | { problem: ConnectionProblem }>;
}

/** A browser that does not know the permission rejects the question. */
const isDenied: Vantage['isDenied'] = (name) =>
  navigator.permissions.query({ name: name as PermissionName }).then(
    ({ state }) => state === 'denied',
    () => false,
  );

export function modelApi({ baseUrl, network, settings }: Services): ModelApi {
  /** An address that the user has typed and not yet saved gets a relay of its own, if the policy allows it. */
  const reaching =
    <Given extends Server, Result>(work: (vantage: Vantage, server: Given) => Promise<Result>) =>
    async (server: Given) => {
      const origin = originOf(server.baseUrl);
      if (!policyAllows((await settings.resolve()).allowedOrigins, origin))
        return problemWith(server, 'policy', origin);
      return work(
        { fetch: network.fetcher([origin], 'model'), pageIsHttps: baseUrl.startsWith('https:'), isDenied },
        server,
      );
    };
  return { listModels: reaching(listModels), testModel: reaching(testModel) };
}

import { originOf, policyAllows } from '../../agent/settings/origins.ts';
import type { ConnectionProblem, Listing, Vantage } from '../../models/diagnosis.ts';
import type { Server } from '../../models/endpoint.ts';
import type { Services } from '../services.ts';

export interface ModelApi {
  listModels(server: Server): Promise<Listing | { problem: ConnectionProblem }>;
  /** Makes one small request that offers a tool. */
  testModel(model: Server & { name: string }): Promise<{ ms: number } | { problem: ConnectionProblem }>;
}

type Diagnosis = typeof import('../../models/diagnosis.ts');

/** A browser that does not know the permission rejects the question. */
const isDenied: Vantage['isDenied'] = (name) =>
  navigator.permissions.query({ name: name as PermissionName }).then(
    ({ state }) => state === 'denied',
    () => false,
  );

export function modelApi({ baseUrl, network, settings }: Services): ModelApi {
  /** An address that the user has typed and not yet saved gets a relay of its own, if the policy allows it. */
  async function reaching<Result>(server: Server, work: (diagnosis: Diagnosis, vantage: Vantage) => Promise<Result>) {
    const diagnosis = await import('../../models/diagnosis.ts');
    const origin = originOf(server.baseUrl);
    if (!policyAllows((await settings.resolve()).allowedOrigins, origin))
      return diagnosis.problemWith(server, 'policy', origin);
    return work(diagnosis, {
      fetch: network.fetcher([origin], 'model'),
      pageIsHttps: baseUrl.startsWith('https:'),
      isDenied,
    });
  }
  return {
    listModels: (server) => reaching(server, ({ listModels }, vantage) => listModels(vantage, server)),
    testModel: (model) => reaching(model, ({ testModel }, vantage) => testModel(vantage, model)),
  };
}

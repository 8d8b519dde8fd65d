import type { Blobs } from '../agent/ports/files.ts';
import type { ModelRequest, Reply } from '../agent/ports/model.ts';
import type { ModelSettings } from '../agent/settings/schema.ts';
import type { Connection } from './connection.ts';
import type { Draft } from './draft.ts';

export interface Exchange {
  model: ModelSettings;
  request: ModelRequest;
  connection: Connection;
  /** Takes the reply's text and reasoning as they arrive. */
  draft: Draft;
  blobs: Blobs;
}

/** Speaks one API. It returns what the draft does not hold. */
export type Adapter = (exchange: Exchange) => Promise<Omit<Reply, 'text' | 'reasoning'>>;

/** Marks provider data with its maker: signed reasoning is refused by any other model. */
export const makerOf = (model: ModelSettings): string => `${model.api}/${model.name}`;

/** The provider data of a message or a call, if this model made it. */
export function ownData<Data>(model: ModelSettings, providerData: unknown): Data | undefined {
  const maker = (providerData as { maker?: string } | null | undefined)?.maker;
  return maker === makerOf(model) ? (providerData as Data) : undefined;
}

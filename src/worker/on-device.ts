// The on-device model as the worker runs it: under the policy, and heard by the screen. Loaded on first use.
import { messageOf } from '../agent/failure.ts';
import { type Complete, ModelError } from '../agent/ports/model.ts';
import { originOf, policyAllows } from '../agent/settings/origins.ts';
import { DeviceModel } from '../agent/settings/schema.ts';
import { CATALOGUE, type ModelSource, type Offer } from '../models/on-device/catalogue.ts';
import { Device } from '../models/on-device/device.ts';
import type { EngineStatus } from '../models/on-device/engine.ts';
import { findHardware, type Hardware } from '../models/on-device/hardware.ts';
import { DeviceProblem, findFile, listShelf, removeFile, type Shelved } from '../models/on-device/shelf.ts';
import { copyIn, download, type Watch } from '../models/on-device/sources.ts';
import type { Services } from './services.ts';

export interface DeviceStatus {
  hardware: Hardware;
  /** Those that the policy lets this browser download. */
  offers: Offer[];
  stored: Shelved[];
  engine?: EngineStatus;
  /** Of this tab's `addDeviceModel`, while it runs. */
  progress?: { stage: Parameters<Watch['onProgress']>[0]; share?: number };
}

/** A file, or the digest of an offer or of a stored model. */
export type Wanted = File | string;
export type Added = { model: DeviceModel } | { problem: DeviceProblem['why'] | 'cancelled'; detail: string };

const device = new Device();
let adding: { controller: AbortController; progress?: DeviceStatus['progress'] } | undefined;

/** Passes on whole percents only: a download reports thousands of times a second. */
function thinned(onProgress: Watch['onProgress']): Watch['onProgress'] {
  let last = '';
  return (stage, share) => {
    const percent = share === undefined ? undefined : Math.floor(share * 100);
    if (last !== `${stage} ${percent}`) onProgress(stage, percent && percent / 100);
    last = `${stage} ${percent}`;
  };
}

const originsOf = ({ url, mirrors = [] }: ModelSource) => [originOf(url), ...mirrors];

async function isAllowed({ baseUrl, settings }: Services, source: ModelSource): Promise<boolean> {
  const { allowedOrigins } = await settings.resolve();
  return originsOf(source).every(
    (origin) => origin === originOf(baseUrl) || policyAllows(allowedOrigins, origin.replace('*', 'any')),
  );
}

/** The download has a relay of its own, so no other request gains these origins. */
async function fetchModel(services: Services, source: ModelSource, watch: Watch): Promise<void> {
  if (await findFile(source.sha256)) return;
  if (!(await isAllowed(services, source)))
    throw new DeviceProblem('policy', `The administrator’s policy does not allow ${originOf(source.url)}.`);
  await download(source, services.network.fetcher(originsOf(source), 'download'), watch);
}

export async function statusOf(services: Services): Promise<DeviceStatus> {
  const allowed = await Promise.all(CATALOGUE.map((offer) => isAllowed(services, offer)));
  return {
    hardware: await findHardware(),
    offers: CATALOGUE.filter((_, index) => allowed[index]),
    stored: await listShelf(),
    engine: device.status,
    progress: adding?.progress,
  };
}

async function obtain(services: Services, wanted: Wanted, watch: Watch): Promise<{ name: string; sha256: string }> {
  if (wanted instanceof File) return copyIn(wanted, watch);
  const offer = CATALOGUE.find(({ sha256 }) => sha256 === wanted);
  if (offer) await fetchModel(services, offer, watch);
  const stored = (await listShelf()).find(({ sha256, whole }) => sha256 === wanted && whole);
  if (!stored) throw new DeviceProblem('missing', 'No offered or stored model has this SHA-256.');
  return stored;
}

export async function add(services: Services, wanted: Wanted): Promise<Added> {
  adding?.controller.abort();
  const mine: typeof adding = { controller: new AbortController() };
  adding = mine;
  const { signal } = mine.controller;
  const changed = () => services.notify({ type: 'changed', what: 'device' });
  const onProgress = thinned((stage, share) => {
    mine.progress = { stage, share };
    changed();
  });
  try {
    const before = await listShelf();
    const { name, sha256 } = await obtain(services, wanted, { signal, onProgress });
    const model = DeviceModel.parse({ id: name, api: 'on-device', name, sha256 });
    await device.load(model, { signal, onProgress }).catch(async (error) => {
      // A copy that does not load is of no use, and the user still has the original.
      if (wanted instanceof File && before.every((file) => file.sha256 !== sha256)) await removeFile(sha256);
      throw error;
    });
    signal.throwIfAborted();
    return { model };
  } catch (error) {
    if (signal.aborted) return { problem: 'cancelled', detail: '' };
    if (error instanceof DeviceProblem) return { problem: error.why, detail: error.message };
    throw error;
  } finally {
    if (adding === mine) adding = undefined;
    changed();
  }
}

export const cancelAdding = (): void => adding?.controller.abort();

export async function remove({ notify }: Services, sha256: string): Promise<void> {
  if (device.status?.sha256 === sha256) await device.unload();
  await removeFile(sha256).catch((error) => {
    throw error.name === 'NoModificationAllowedError'
      ? new Error('The file is still arriving. Stop that first.')
      : error;
  });
  notify({ type: 'changed', what: 'device' });
}

export function completeFor(services: Services, session: string): Complete<DeviceModel> {
  return async (model, request, options) => {
    const onProgress = thinned((stage, share) => {
      const text = share === undefined ? stage : `${stage} ${Math.round(share * 100)}%`;
      services.notify({ type: 'progress', session, text });
    });
    try {
      if (model.url) {
        const source = { ...model, url: new URL(model.url, services.baseUrl).href };
        await fetchModel(services, source, { signal: options.signal, onProgress });
      }
      return await device.complete(onProgress)(model, request, options);
    } catch (error) {
      if (options.signal.aborted || error instanceof ModelError) throw error;
      const isPassing = error instanceof DeviceProblem && error.why === 'unreachable';
      throw new ModelError(isPassing ? 'busy' : 'refused', messageOf(error));
    }
  };
}

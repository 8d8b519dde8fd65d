import pLimit from 'p-limit';
import { type Complete, ModelError } from '../../agent/ports/model.ts';
import type { DeviceModel } from '../../agent/settings/schema.ts';
import { completeOn } from './complete.ts';
import { Engine, type EngineStatus } from './engine.ts';
import { DeviceProblem, findFile } from './shelf.ts';
import type { Watch } from './sources.ts';

/** A loaded model holds gigabytes, and unloading it loses the cache. */
const IDLE_MS = 15 * 60_000;

/** One tab's engine. It holds one model, and serves one request at a time. */
export class Device {
  readonly #inTurn = pLimit(1);
  #loaded: { key: string; engine: Engine } | undefined;
  #idle: ReturnType<typeof setTimeout> | undefined;

  get status(): EngineStatus | undefined {
    return this.#loaded?.engine.status;
  }

  load(model: DeviceModel, watch: Watch): Promise<void> {
    return this.#using(model, watch, async () => {});
  }

  complete(onProgress: Watch['onProgress']): Complete<DeviceModel> {
    return (model, request, options) =>
      this.#using(model, { signal: options.signal, onProgress }, (engine) =>
        completeOn(engine, onProgress)(model, request, options).catch(async (error) => {
          // It may have crashed, so the next request starts it anew.
          if (error instanceof ModelError && error.kind !== 'overflow') await this.#close();
          throw error;
        }),
      );
  }

  unload(): Promise<void> {
    return this.#inTurn(() => this.#close());
  }

  async #close(): Promise<void> {
    await this.#loaded?.engine.close();
    this.#loaded = undefined;
  }

  #using<Result>(model: DeviceModel, watch: Watch, work: (engine: Engine) => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      watch.signal.throwIfAborted();
      clearTimeout(this.#idle);
      try {
        return await work(await this.#engineFor(model, watch));
      } finally {
        this.#idle = setTimeout(() => this.unload(), IDLE_MS);
      }
    });
  }

  async #engineFor(model: DeviceModel, { onProgress }: Watch): Promise<Engine> {
    const key = `${model.sha256} ${model.contextTokens} ${model.gpu}`;
    if (this.#loaded?.key === key) return this.#loaded.engine;
    const file = await findFile(model.sha256);
    if (!file)
      throw new DeviceProblem(
        'missing',
        `${model.name} is not stored in this browser. Add it under Settings → Models.`,
      );
    await this.#close();
    onProgress('loading');
    this.#loaded = { key, engine: await Engine.load(file, model) };
    return this.#loaded.engine;
  }
}

// One model, loaded into llama.cpp. wllama runs it in a worker of its own, which inherits the page's content policy.
import { type ChatCompletionChunk, type ChatCompletionParams, LogLevel, Wllama } from '@wllama/wllama';
import wasmUrl from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { messageOf } from '../../agent/failure.ts';
import type { DeviceModel } from '../../agent/settings/schema.ts';
import { findHardware } from './hardware.ts';
import { DeviceProblem } from './shelf.ts';

interface Work {
  tokens: number;
  ms: number;
}

export interface EngineStatus {
  sha256: string;
  gpu: boolean;
  threads: number;
  /** Since it was loaded: the prompt tokens that were not in the cache, and the tokens of replies. */
  read: Work;
  written: Work;
}

/** A stop takes effect between batches, and a CPU gains little from larger ones. */
const BATCH_TOKENS = { cpu: 32, gpu: 512 };
/** The engine's memory ends at 4 GiB, and the context needs its part. */
const LARGEST_ON_CPU = 3.5 * 2 ** 30;
const KEPT_COMPLAINTS = 3;

const quiet = () => {};

export class Engine {
  readonly status: EngineStatus;
  readonly #wllama: Wllama;
  /** The engine logs why something failed, and then throws an error that does not say. */
  readonly #complaints: string[] = [];

  private constructor(sha256: string, gpu: boolean, threads: number) {
    this.status = { sha256, gpu, threads, read: { tokens: 0, ms: 0 }, written: { tokens: 0, ms: 0 } };
    const error = (said: unknown) =>
      typeof said === 'string' && !said.startsWith('Stack') && this.#complaints.push(said.trim());
    const logger = { debug: quiet, log: quiet, warn: quiet, error };
    this.#wllama = new Wllama({ default: new URL(wasmUrl, import.meta.url).href }, { logger });
    // Its build for older browsers would come from a CDN.
    this.#wllama.setCompat(null);
  }

  /** On the GPU if there is one and the model fits it, else on the CPU. */
  static async load(file: File, model: DeviceModel): Promise<Engine> {
    const { supported, gpu, threads } = await findHardware();
    if (!supported)
      throw new DeviceProblem('unsupported', 'This browser cannot run a model. Use a recent Chrome, Edge or Firefox.');
    const on = (gpu: boolean) => new Engine(model.sha256, gpu, threads).#start(file, model);
    return gpu && model.gpu ? on(true).catch(() => on(false)) : on(false);
  }

  async #start(file: File, { name, contextTokens }: DeviceModel): Promise<Engine> {
    const { gpu, threads } = this.status;
    try {
      if (!gpu && file.size > LARGEST_ON_CPU) throw new Error('without a GPU, a model can be 3.5 GB at most.');
      await this.#wllama.loadModel([file], {
        n_ctx: contextTokens,
        n_parallel: 1,
        n_threads: threads,
        n_gpu_layers: gpu ? undefined : 0,
        n_batch: BATCH_TOKENS[gpu ? 'gpu' : 'cpu'],
        jinja: true,
        // At a few tokens a second, thinking first would take minutes a step.
        reasoning: false,
        default_template_kwargs: { enable_thinking: false },
        log_level: LogLevel.ERROR,
      });
      if (!this.#wllama.getLoadedContextInfo().n_vocab) throw new Error('the file holds no language model.');
      return this;
    } catch (error) {
      await this.close();
      throw new DeviceProblem('engine', `${name} could not be loaded: ${this.explain(error)}`);
    }
  }

  /** What its chat template does with tools. Where it writes calls, the engine derives their grammar from it. */
  get template(): 'writes-calls' | 'lists-tools' | 'plain' {
    const template = this.#wllama.getChatTemplate() ?? '';
    if (template.includes('tool_calls')) return 'writes-calls';
    return /\btools\b/.test(template) && template.includes('<tool_call>') ? 'lists-tools' : 'plain';
  }

  explain(error: unknown): string {
    return this.#complaints.splice(0).filter(Boolean).slice(0, KEPT_COMPLAINTS).join('; ') || messageOf(error);
  }

  /** Computes only what follows the part of the prompt that the last request shared. */
  async chat(request: ChatCompletionParams, onChunk: (chunk: ChatCompletionChunk) => void): Promise<void> {
    this.#complaints.length = 0;
    const onData = (chunk: ChatCompletionChunk) => {
      if (chunk.timings && !chunk.prompt_progress) timings = chunk.timings;
      onChunk(chunk);
    };
    let timings: ChatCompletionChunk['timings'];
    await this.#wllama.createChatCompletion({
      ...request,
      stream: true,
      cache_prompt: true,
      return_progress: true,
      onData,
    });
    if (!timings) return;
    const { read, written } = this.status;
    read.tokens += timings.prompt_n;
    read.ms += timings.prompt_ms;
    written.tokens += timings.predicted_n;
    written.ms += timings.predicted_ms;
  }

  close(): Promise<void> {
    return this.#wllama.exit();
  }
}

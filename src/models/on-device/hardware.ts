export interface Hardware {
  /** Whether the browser has what the engine is built with. */
  supported: boolean;
  gpu: boolean;
  threads: number;
  /** Rounded, and only where the browser tells. */
  memoryGb?: number;
}

const MOST_THREADS = 8;

function hasMemory64(): boolean {
  try {
    return Boolean(new WebAssembly.Memory({ address: 'i64', initial: 1n } as never));
  } catch {
    return false;
  }
}

/** The engine's GPU code needs half floats and suspendable WebAssembly. A software adapter is slower than the CPU code. */
async function hasGpu(): Promise<boolean> {
  if (!('Suspending' in WebAssembly)) return false;
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  return Boolean(adapter?.features.has('shader-f16') && !adapter.info.isFallbackAdapter);
}

/** Half of the logical processors: two threads on one core gain nothing, and the screen needs its share. */
export const threadsWhenIsolated = (): number =>
  Math.min(MOST_THREADS, Math.max(1, Math.floor(navigator.hardwareConcurrency / 2)));

export const findHardware = async (): Promise<Hardware> => ({
  supported: hasMemory64(),
  gpu: await hasGpu(),
  threads: crossOriginIsolated ? threadsWhenIsolated() : 1,
  memoryGb: (navigator as { deviceMemory?: number }).deviceMemory,
});

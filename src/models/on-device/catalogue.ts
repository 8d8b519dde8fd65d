// The models that the app offers to download. Each is pinned to one revision, and checked against its digest.
import type { Hardware } from './hardware.ts';

export interface ModelSource {
  name: string;
  sha256: string;
  url: string;
  /** Where the address may redirect to. */
  mirrors?: string[];
  bytes?: number;
}

export interface Offer extends Required<ModelSource> {
  tier: 'small' | 'large';
  licence: string;
}

/** Hugging Face answers with a redirect to one of its storage hosts, whose names change. */
const mirrors = ['https://*.hf.co'];

// Q4_K_M, because the engine's CPU code reads it three times as fast as Q4_0.
export const CATALOGUE: Offer[] = [
  {
    tier: 'small',
    name: 'Qwen3.5-2B',
    licence: 'Apache-2.0',
    url: 'https://huggingface.co/unsloth/Qwen3.5-2B-GGUF/resolve/f6d5376be1edb4d416d56da11e5397a961aca8ae/Qwen3.5-2B-Q4_K_M.gguf',
    mirrors,
    bytes: 1_280_835_840,
    sha256: 'aaf42c8b7c3cab2bf3d69c355048d4a0ee9973d48f16c731c0520ee914699223',
  },
  {
    tier: 'large',
    name: 'Qwen3.5-4B',
    licence: 'Apache-2.0',
    url: 'https://huggingface.co/unsloth/Qwen3.5-4B-GGUF/resolve/e87f176479d0855a907a41277aca2f8ee7a09523/Qwen3.5-4B-Q4_K_M.gguf',
    mirrors,
    bytes: 2_740_937_888,
    sha256: '00fe7986ff5f6b463e62455821146049db6f9313603938a70800d1fb69ef11a4',
  },
];

/** A CPU is too slow for the large model, and a browser that reports less memory than this too small. */
export const tierFor = ({ gpu, memoryGb = 8 }: Hardware): Offer['tier'] => (gpu && memoryGb >= 8 ? 'large' : 'small');

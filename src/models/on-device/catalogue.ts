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

// Q4_0, because the engine's CPU code has SIMD for it and none for the K-quants.
export const CATALOGUE: Offer[] = [
  {
    tier: 'small',
    name: 'Qwen3.5-2B',
    licence: 'Apache-2.0',
    url: 'https://huggingface.co/unsloth/Qwen3.5-2B-GGUF/resolve/f6d5376be1edb4d416d56da11e5397a961aca8ae/Qwen3.5-2B-Q4_0.gguf',
    mirrors,
    bytes: 1_214_873_856,
    sha256: 'cd70221bebaee0503e0f6717e174250cd7825aa88438b3aabec9ad55731d9bb1',
  },
  {
    tier: 'large',
    name: 'Qwen3.5-4B',
    licence: 'Apache-2.0',
    url: 'https://huggingface.co/unsloth/Qwen3.5-4B-GGUF/resolve/e87f176479d0855a907a41277aca2f8ee7a09523/Qwen3.5-4B-Q4_0.gguf',
    mirrors,
    bytes: 2_583_221_408,
    sha256: '298fcb5fe7a77ccc79745ae24751560c5ac56874caff4bb39b1f2055bd72b8bb',
  },
];

/** A CPU is too slow for the large model, and a browser that reports less memory than this too small. */
export const tierFor = ({ gpu, memoryGb = 8 }: Hardware): Offer['tier'] => (gpu && memoryGb >= 8 ? 'large' : 'small');

/** Whole lines of a text, up to `end`. */
interface Block {
  end: number;
  /** One bit for each run of three characters, by its hash. A clear bit proves that the run is absent. */
  bits: Uint8Array;
}

export type Trigrams = Block[];

/** A large file holds nearly every run somewhere, so it is judged a block at a time. */
const BLOCK_CHARACTERS = 15_000;
/** About what the engine spends on a block beside its bits. */
const BLOCK_BYTES = 250;

/**
 * Setting bit 5 folds the case of ASCII letters, two of which have a third form: the Kelvin sign and the long s.
 * Other characters may collide, which costs only a wasted look.
 */
const fold = (code: number): number => (code < 0x17f ? code : code === 0x17f ? 115 : code === 0x212a ? 107 : code) | 32;

const roll = (hash: number, code: number): number => ((hash << 10) ^ fold(code)) & 0x3fffffff;

const spread = (hash: number): number => Math.imul(hash, 0x9e3779b1);

export function trigramsOf(text: string, blockCharacters = BLOCK_CHARACTERS): Trigrams {
  const blocks: Block[] = [];
  for (let index = 0, hash = 0; index < text.length; ) {
    const end = text.indexOf('\n', index + blockCharacters) + 1 || text.length;
    const width = Math.min(20, Math.max(8, 32 - Math.clz32(end - index)));
    const bits = new Uint8Array(1 << (width - 3));
    for (; index < end; index++) {
      hash = roll(hash, text.charCodeAt(index));
      const slot = spread(hash) >>> (32 - width);
      bits[slot >>> 3] = (bits[slot >>> 3] as number) | (1 << (slot & 7));
    }
    blocks.push({ end, bits });
  }
  return blocks;
}

export const bytesIn = (trigrams: Trigrams): number =>
  trigrams.reduce((sum, { bits }) => sum + bits.length + BLOCK_BYTES, 0);

/** A run that holds one of these proves nothing: a letter whose case is not folded, a line end, a byte that is no text. */
const UNSURE = /(?![a-zA-Z])\p{Cased}|[\r\n\udc80-\udcff]/u;

function hashesOf(literals: string[]): number[] {
  const hashes: number[] = [];
  for (const run of literals.flatMap((literal) => literal.split(UNSURE))) {
    for (let index = 0, hash = 0; index < run.length; index++) {
      hash = roll(hash, run.charCodeAt(index));
      if (index >= 2) hashes.push(spread(hash));
    }
  }
  return hashes;
}

function has({ bits }: Block, hash: number): boolean {
  const slot = hash >>> (Math.clz32(bits.length) - 2);
  return ((bits[slot >>> 3] as number) & (1 << (slot & 7))) !== 0;
}

/** Rules out the texts, and the lines, in which no list of `literals` occurs whole, in whatever case. */
export function sieveFor(literals: string[][]) {
  const lists = literals.map(hashesOf);
  return {
    mayHold: (trigrams: Trigrams): boolean =>
      lists.some((hashes) => hashes.every((hash) => trigrams.some((block) => has(block, hash)))),
    spansIn(trigrams: Trigrams): [number, number][] {
      const spans: [number, number][] = [];
      for (const [at, block] of trigrams.entries())
        if (lists.some((hashes) => hashes.every((hash) => has(block, hash))))
          spans.push([trigrams[at - 1]?.end ?? 0, block.end]);
      return spans;
    },
  };
}

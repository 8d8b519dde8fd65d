/** One bit for each run of three characters in a text, by its hash. A clear bit proves that the run is absent. */
export type Trigrams = Uint8Array;

/** Setting bit 5 folds the case of ASCII letters. Other characters may collide, which costs only a wasted look. */
const roll = (hash: number, code: number): number => ((hash << 10) ^ (code | 32)) & 0x3fffffff;

const slotOf = (hash: number, shift: number): number => Math.imul(hash, 0x9e3779b1) >>> shift;

export function trigramsOf(text: string): Trigrams {
  const bits = Math.min(20, Math.max(8, 32 - Math.clz32(text.length)));
  const trigrams = new Uint8Array(1 << (bits - 3));
  for (let index = 0, hash = 0; index < text.length; index++) {
    hash = roll(hash, text.charCodeAt(index));
    const slot = slotOf(hash, 32 - bits);
    trigrams[slot >>> 3] = (trigrams[slot >>> 3] as number) | (1 << (slot & 7));
  }
  return trigrams;
}

/** A test that is false only for a text that lacks one of the literals, in whatever case. */
export function mayHold(literals: string[]): (trigrams: Trigrams) => boolean {
  const hashes: number[] = [];
  // Only ASCII is folded, so a run with another cased letter proves nothing.
  for (const run of literals.flatMap((literal) => literal.split(/(?![a-zA-Z])\p{Cased}/u))) {
    for (let index = 0, hash = 0; index < run.length; index++) {
      hash = roll(hash, run.charCodeAt(index));
      if (index >= 2) hashes.push(hash);
    }
  }
  return (trigrams) => {
    const shift = Math.clz32(trigrams.length) - 2;
    return hashes.every((hash) => {
      const slot = slotOf(hash, shift);
      return ((trigrams[slot >>> 3] as number) & (1 << (slot & 7))) !== 0;
    });
  };
}

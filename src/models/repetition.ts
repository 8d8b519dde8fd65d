import { LIMITS } from '../agent/limits.ts';

const LONGEST_UNIT = 2000;
const FEWEST_REPEATS = 10;
const PROBE_CHARACTERS = 24;
/** A reply that comes in a few large pieces has an end, so only a long trickle is looked at. */
const PIECES_PER_LOOK = 32;
const TAIL_CHARACTERS = LIMITS.repeatedDataCharacters + LONGEST_UNIT;

/** Where the run of `period`-long units that ends the text begins. */
function startOfRun(text: string, period: number): number {
  let start = text.length - period;
  while (start > 0 && text.charCodeAt(start - 1) === text.charCodeAt(start - 1 + period)) start--;
  return start;
}

/** The length of the unit that the last `span` characters repeat, if they do. */
function periodOf(text: string, span: number): number | undefined {
  if (text.length < span) return undefined;
  const end = text.length - PROBE_CHARACTERS;
  const probe = text.slice(end);
  for (let at = text.lastIndexOf(probe, end - 1); at > 0 && end - at <= LONGEST_UNIT; ) {
    const period = end - at;
    if (text.length - startOfRun(text, period) >= Math.max(span, period * FEWEST_REPEATS)) return period;
    at = text.lastIndexOf(probe, at - 1);
  }
  return undefined;
}

/** Text that grows piece by piece, and notices when it only repeats itself. */
export class GrowingText {
  text = '';
  #tail = '';
  #pieces = 0;

  /** False once the last `span` characters are one unit over and over; `text` then keeps the unit once. */
  add(piece: string, span: number): boolean {
    this.text += piece;
    this.#tail += piece;
    if (++this.#pieces % PIECES_PER_LOOK) return true;
    this.#tail = this.#tail.slice(-TAIL_CHARACTERS);
    const period = periodOf(this.#tail, span);
    if (period === undefined) return true;
    this.text = this.text.slice(0, startOfRun(this.text, period) + period).toWellFormed();
    return false;
  }
}

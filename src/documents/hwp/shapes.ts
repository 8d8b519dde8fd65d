import { type Head, Heads, type Level, NUMERALS } from '../hwpx/heads.ts';
import { type HwpRecord, stringAt, TAG } from './records.ts';

/** What paragraphs refer to by number. */
export interface Reader {
  /** The names of the styles. */
  styles: string[];
  heads: Heads;
}

const HEAD_TYPES = ['NONE', 'OUTLINE', 'NUMBER', 'BULLET'];

/** Three bits hold seven levels. Newer files that have ten put the level at the record's end too. */
function headOf(data: DataView): Head {
  const flags = data.getUint32(0, true);
  const level = Math.max((flags >>> 25) & 7, data.byteLength >= 58 ? data.getUint32(54, true) : 0);
  return { type: HEAD_TYPES[(flags >>> 23) & 3], numbering: data.getUint16(30, true), level };
}

/** Seven levels, a start that only old files go by, and the levels' own starts. Three more levels may follow. */
function levelsOf(data: DataView): Level[] {
  let at = 0;
  const group = (count: number, gap: number): Level[] => {
    const levels = Array.from({ length: count }, () => {
      const [numerals, pattern] = [
        Object.values(NUMERALS)[(data.getUint32(at, true) >>> 5) & 31],
        stringAt(data, at + 12),
      ];
      at += 14 + pattern.length * 2;
      return { numerals, pattern };
    });
    const starts = at + gap;
    at = starts + count * 4;
    return levels.map((level, index) => ({
      ...level,
      start: (at <= data.byteLength && data.getUint32(starts + index * 4, true)) || 1,
    }));
  };
  const first = group(7, 2);
  return at + 3 * 14 <= data.byteLength ? [...first, ...group(3, 0)] : first;
}

/** Shapes count from 0, and numberings from 1. */
export function readerOf(about: HwpRecord[]): Reader {
  const tagged = (wanted: number) =>
    about.flatMap(({ children }) => children.flatMap(({ tag, data }) => (tag === wanted ? data : [])));
  return {
    styles: tagged(TAG.style).map((data) => stringAt(data, 0)),
    heads: new Heads(
      new Map(tagged(TAG.shape).map((data, at) => [at, headOf(data)])),
      new Map(tagged(TAG.numbering).map((data, at) => [at + 1, levelsOf(data)])),
    ),
  };
}

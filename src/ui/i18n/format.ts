import type { Language } from './language.ts';

/** `3 files`, for English messages. */
export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${amount.toLocaleString('en')} ${amount === 1 ? one : many}`;

/** Writes an amount in the largest of the units that it fills. */
function inUnits(amount: number, units: [unit: string, size: number][], language: Language): string {
  const [unit, size = 1] = units.findLast(([, size]) => amount >= size) ?? units[0] ?? [];
  const value = amount / size;
  const maximumFractionDigits = value < 10 ? 1 : 0;
  return value.toLocaleString(language, { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits });
}

export const formatDuration = (ms: number, language: Language): string =>
  inUnits(ms, Object.entries({ millisecond: 1, second: 1000, minute: 60_000, hour: 3_600_000 }), language);

export const formatBytes = (bytes: number, language: Language): string =>
  inUnits(bytes, Object.entries({ byte: 1, kilobyte: 2 ** 10, megabyte: 2 ** 20, gigabyte: 2 ** 30 }), language);

/** The time for a moment of today, and the date for any other. */
export function formatMoment(at: number, language: Language): string {
  const date = new Date(at);
  const now = new Date();
  if (date.toDateString() === now.toDateString()) return date.toLocaleTimeString(language, { timeStyle: 'short' });
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(language, { year, month: 'short', day: 'numeric' });
}

import type { Language } from './language.ts';

/** `3 files`, for English messages. */
export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${amount.toLocaleString('en')} ${amount === 1 ? one : many}`;

/** An amount in the largest of the units that it fills. */
function inUnits(amount: number, units: Record<string, number>) {
  const sizes = Object.entries(units);
  const [unit, size = 1] = sizes.findLast(([, size]) => amount >= size) ?? sizes[0] ?? [];
  const value = amount / size;
  return { unit, value: value < 10 ? Math.round(value * 10) / 10 : Math.round(value) };
}

export function formatDuration(ms: number, language: Language): string {
  const { unit, value } = inUnits(ms, { millisecond: 1, second: 1000, minute: 60_000, hour: 3_600_000 });
  return value.toLocaleString(language, { style: 'unit', unit, unitDisplay: 'narrow' });
}

export function formatBytes(bytes: number, language: Language): string {
  const { unit, value } = inUnits(bytes, { B: 1, KB: 2 ** 10, MB: 2 ** 20, GB: 2 ** 30 });
  return `${value.toLocaleString(language)} ${unit}`;
}

/** The time for a moment of today, and the date for any other. */
export function formatMoment(at: number, language: Language): string {
  const date = new Date(at);
  const now = new Date();
  if (date.toDateString() === now.toDateString()) return date.toLocaleTimeString(language, { timeStyle: 'short' });
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(language, { year, month: 'short', day: 'numeric' });
}

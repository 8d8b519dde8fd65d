// The variable `TZ`. A browser has one zone, the machine's, so the local side of `Date` is worked out here instead.
import { setGlobals } from './realm.ts';

const NativeDate = Date;
const NativeFormat = Intl.DateTimeFormat;
const native = Object.getOwnPropertyDescriptors(Date.prototype);
const DAY = 86_400_000;
const FIELDS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const ISO_DATE = /^([+-]\d\d)?\d{4}(-\d\d){0,2}$/;
const NAMES_ZONE = /(?<![a-z])(z|utc?|gmt|[ecmp][sd]t)(?![a-z])|:\d\d(\.\d+)?\s*([ap]m\s*)?[+-]\d/i;

const callNative = (name: string, date: Date, args: unknown[] = []): never =>
  Reflect.apply(native[name]?.value, date, args) as never;
const timeOf = (date: Date): number => callNative('getTime', date);

/** As in Node, a zone that is not known is UTC. */
function known(name: string): string {
  try {
    return new NativeFormat('en-US', { timeZone: name.replace(/^:/, '') }).resolvedOptions().timeZone;
  } catch {
    return 'UTC';
  }
}

/** Converts between instants and the zone's wall clock, which is held as if it were UTC. */
function clockIn(timeZone: string) {
  const namer = (timeZoneName: 'long' | 'longOffset') => {
    const format = new NativeFormat('en-US', { timeZone, timeZoneName });
    return (time: number) => format.format(time).replace(/^.*?, /, '');
  };
  const [offsetName, zoneName] = [namer('longOffset'), namer('long')];
  let last = { time: Number.NaN, offset: 0 };
  function offsetAt(time: number): number {
    if (Number.isNaN(new NativeDate(time).valueOf())) return Number.NaN;
    if (time === last.time) return last.offset;
    const name = offsetName(time);
    const [hours = 0, minutes = 0, seconds = 0] = name.match(/\d+/g)?.map(Number) ?? [];
    last = { time, offset: (name.includes('-') ? -1000 : 1000) * (hours * 3600 + minutes * 60 + seconds) };
    return last.offset;
  }
  return {
    offsetAt,
    zoneName,
    wallOf: (date: Date) => new NativeDate(timeOf(date) + offsetAt(timeOf(date))),
    /** A time that a change of clocks skips or repeats is read with the offset from before the change. */
    instantOf(wall: number): number {
      const offsets = [offsetAt(wall - DAY), offsetAt(wall + DAY)];
      return wall - (offsets.find((offset) => offsetAt(wall - offset) === offset) ?? offsets[0] ?? 0);
    },
  };
}

function methodsIn(timeZone: string, { offsetAt, zoneName, wallOf, instantOf }: ReturnType<typeof clockIn>) {
  const methods: Record<string, (this: Date, ...args: unknown[]) => unknown> = {
    getTimezoneOffset(this: Date) {
      return 0 - Math.trunc(offsetAt(timeOf(this)) / 60_000);
    },
    toDateString(this: Date) {
      return wallOf(this)
        .toUTCString()
        .replace(/^(\w+), (\d+) (\w+) (\S+).*/, '$1 $3 $2 $4');
    },
    toTimeString(this: Date) {
      const minutes = this.getTimezoneOffset();
      if (Number.isNaN(minutes)) return 'Invalid Date';
      const size = String(Math.trunc(Math.abs(minutes) / 60) * 100 + (Math.abs(minutes) % 60)).padStart(4, '0');
      return `${wallOf(this).toUTCString().slice(-12)}${minutes > 0 ? '-' : '+'}${size} (${zoneName(timeOf(this))})`;
    },
    toString(this: Date) {
      return Number.isNaN(timeOf(this)) ? 'Invalid Date' : `${this.toDateString()} ${this.toTimeString()}`;
    },
  };
  for (const field of [...FIELDS, 'Day'])
    methods[`get${field}`] = function () {
      return callNative(`getUTC${field}`, wallOf(this));
    };
  for (const field of FIELDS)
    methods[`set${field}`] = function (...args) {
      return callNative('setTime', this, [instantOf(callNative(`setUTC${field}`, wallOf(this), args))]);
    };
  for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'])
    methods[name] = function (locales, options) {
      return callNative(name, this, [locales, zoned(timeZone, options)]);
    };
  return methods;
}

const zoned = (timeZone: string, options: unknown): Intl.DateTimeFormatOptions => ({
  ...Object(options),
  timeZone: Object(options).timeZone ?? timeZone,
});

/** Lasts until the realm is put back. */
export function setTimeZone(name: string): void {
  const timeZone = known(name);
  const clock = clockIn(timeZone);
  function parse(given: unknown): number {
    const text = String(given);
    const time = NativeDate.parse(text);
    if (Number.isNaN(time) || ISO_DATE.test(text) || NAMES_ZONE.test(text)) return time;
    return clock.instantOf(NativeDate.parse(/\dT\d/.test(text) ? `${text}Z` : `${text} UTC`));
  }
  function timeFrom(args: unknown[]): unknown[] {
    if (args.length > 1) return [clock.instantOf(Reflect.apply(NativeDate.UTC, undefined, args))];
    return typeof args[0] === 'string' ? [parse(args[0])] : args;
  }
  const ZonedDate = new Proxy(NativeDate, {
    apply: () => String(new NativeDate()),
    construct: (target, args, asked) => Reflect.construct(target, timeFrom(args), asked),
    get: (target, key) => (key === 'parse' ? parse : Reflect.get(target, key)),
  });
  Object.assign(NativeDate.prototype, methodsIn(timeZone, clock), { constructor: ZonedDate });
  setGlobals({ Date: ZonedDate });
  Intl.DateTimeFormat = new Proxy(NativeFormat, {
    apply: (target, _self, [locales, options]) => new target(locales, zoned(timeZone, options)),
    construct: (target, [locales, options], asked) =>
      Reflect.construct(target, [locales, zoned(timeZone, options)], asked),
  });
}

import { diffLines } from 'diff';
import { nameOf } from '../../agent/paths.ts';
import { parentOf } from '../file-names.ts';
import { evaluate } from '../node/modules/compile.ts';
import { callerPlace, placesOf } from '../node/stack.ts';
import { dedent, quoteTemplate, writeInline } from './inline-snapshots.ts';
import type { Plan } from './plan.ts';
import type { FileRun } from './test-run.ts';

/** What Jest's and Vitest's snapshots differ in. */
interface SnapshotStyle {
  header: string;
  key(names: string[], hint: string | undefined): string;
  format(value: unknown, options: object): string;
  plugins: unknown[];
  /** What is kept of a thrown error. */
  ofError(error: Error): unknown;
  /** Throws unless `received` has these properties. */
  checkProperties(received: unknown, properties: object): void;
}

interface MatcherState {
  isNot?: boolean;
  promise?: string;
  /** Made where an awaited matcher was called. */
  error?: Error;
}

interface MockFunction {
  _isMockFunction?: boolean;
  getMockName(): string;
  mock: { calls: unknown[]; results: unknown[] };
}

const FORMAT = { escapeRegex: true, escapeString: false, printFunctionName: false, printBasicPrototype: false };
const PASS = { pass: true, message: () => '' };
const failure = (message: string) => ({ pass: false, message: () => message });

const mockPlugin = {
  test: (value?: MockFunction) => value?._isMockFunction === true,
  serialize(
    mock: MockFunction,
    config: { indent: string },
    indent: string,
    depth: number,
    refs: unknown,
    print: (...args: unknown[]) => string,
  ) {
    const name = mock.getMockName();
    const inner = indent + config.indent;
    const field = (key: 'calls' | 'results') =>
      `\n${inner}"${key}": ${print(mock.mock[key], config, inner, depth, refs)},`;
    const uses = mock.mock.calls.length > 0 ? ` {${field('calls')}${field('results')}\n${indent}}` : '';
    return `[MockFunction${name.endsWith('.fn()') ? '' : ` ${name}`}]${uses}`;
  },
};

/** `received`, with the matchers of `properties` in place of the values that they match. */
function overlay(received: unknown, properties: unknown): unknown {
  if (typeof properties !== 'object' || !properties || 'asymmetricMatch' in properties) return properties;
  const entries = Object.entries(properties).map(([key, value]) => [key, overlay(Object(received)[key], value)]);
  return entries.length === 0
    ? received
    : Object.assign(Array.isArray(received) ? [] : {}, received, Object.fromEntries(entries));
}

export class Snapshots {
  readonly #run: FileRun;
  readonly #mode: Plan['snapshots'];
  readonly #style: SnapshotStyle;
  readonly #path: string;
  readonly #counts = new Map<string, number>();
  /** By file, then line. */
  readonly #inline = new Map<string, Map<number, string>>();
  #stored: Record<string, string> | undefined;
  #names: string[] = [];
  #keysOfTest: string[] = [];
  #written = 0;

  constructor(run: FileRun, mode: Plan['snapshots'], style: SnapshotStyle) {
    this.#run = run;
    this.#mode = mode;
    this.#style = style;
    this.#path = `${parentOf(run.file)}/__snapshots__/${nameOf(run.file)}.snap`;
  }

  /** A test that is tried again counts its snapshots from where it did before. */
  startTest(names: string[], isRetry: boolean): void {
    const keys = this.#keysOfTest.splice(0);
    if (isRetry) for (const key of keys) this.#counts.set(key, (this.#counts.get(key) ?? 1) - 1);
    this.#names = names;
  }

  readonly addSerializer = (plugin: unknown): void => void this.#style.plugins.unshift(plugin);

  /** For `expect.extend`. */
  matchers() {
    const matcher = (isInline: boolean, ofThrow: boolean) => {
      const match = (state: MatcherState, received: unknown, args: unknown[]) => {
        if (state.isNot) throw new Error('Snapshot matchers cannot be used with .not.');
        const thrown = ofThrow && !state.promise ? catchFrom(received as () => void) : { error: received };
        if (!thrown) return failure('The function did not throw.');
        const text = args.find((arg) => typeof arg === 'string');
        const properties = args.find((arg) => typeof arg === 'object');
        if (properties) this.#style.checkProperties(received, properties);
        const value = ofThrow
          ? this.#style.ofError(thrown.error as Error)
          : properties
            ? overlay(received, properties)
            : received;
        const actual = this.#style
          .format(value, { ...FORMAT, plugins: [...this.#style.plugins, mockPlugin] })
          .replace(/\r\n?/g, '\n');
        return isInline ? this.#matchInline(actual, text, state) : this.#matchStored(actual, text);
      };
      return function (this: MatcherState, received: unknown, ...args: unknown[]) {
        return match(this, received, args);
      };
    };
    return {
      toMatchSnapshot: matcher(false, false),
      toMatchInlineSnapshot: matcher(true, false),
      toThrowErrorMatchingSnapshot: matcher(false, true),
      toThrowErrorMatchingInlineSnapshot: matcher(true, true),
    };
  }

  /** Gives how many were written. */
  save(): number {
    const { files } = this.#run.runtime.host;
    const write = (path: string, text: string) => files.write(path, new TextEncoder().encode(text));
    if (this.#written > 0) {
      const entries = Object.entries(this.#load()).sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
      const lines = entries.map(([key, text]) => `\nexports[${quoteTemplate(key)}] = ${quoteTemplate(text)};\n`);
      write(this.#path, `${this.#style.header}\n${lines.join('')}`);
    }
    for (const [file, snapshots] of this.#inline) {
      // Fatal, so that a file in another encoding is not damaged.
      write(
        file,
        writeInline(new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(files.read(file)), snapshots),
      );
      this.#written += snapshots.size;
    }
    return this.#written;
  }

  #load(): Record<string, string> {
    if (this.#stored) return this.#stored;
    const { host, options } = this.#run.runtime;
    const stored: Record<string, string> = Object.create(null);
    if (host.files.stat(this.#path)) {
      options.onRead?.(this.#path);
      evaluate<(exports: object) => void>(
        `(exports)=>{${new TextDecoder().decode(host.files.read(this.#path))}\n}`,
        this.#path,
      )(stored);
    }
    this.#stored = stored;
    return stored;
  }

  #matchStored(actual: string, hint: string | undefined) {
    const name = this.#style.key(this.#names, hint);
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
    this.#keysOfTest.push(name);
    const key = `${name} ${this.#counts.get(name)}`;
    const stored = this.#load();
    return this.#compare(`Snapshot "${key}"`, actual, stored[key], () => {
      stored[key] = actual.includes('\n') ? `\n${actual}\n` : actual;
      this.#written++;
    });
  }

  #matchInline(actual: string, expected: string | undefined, state: MatcherState) {
    return this.#compare('The inline snapshot', actual, expected && dedent(expected), () => {
      const place = placesOf(state.error)[0] ?? callerPlace();
      const known = place && this.#inline.get(place.file);
      if (!place || (known?.get(place.line) ?? actual) !== actual)
        throw new Error('This inline snapshot cannot be written for you. Write it by hand, or use toMatchSnapshot.');
      this.#inline.set(place.file, (known ?? new Map()).set(place.line, actual));
    });
  }

  #compare(title: string, actual: string, expected: string | undefined, write: () => void) {
    if (expected?.trim() === actual.trim()) return PASS;
    if (this.#mode === 'update' || (expected === undefined && this.#mode === 'add')) {
      write();
      return PASS;
    }
    if (expected === undefined) return failure(`${title} does not exist yet. Run the tests with -u to write it.`);
    const changes = diffLines(`${expected.trim()}\n`, `${actual.trim()}\n`);
    const diff = changes.map(({ added, removed, value }) =>
      value.replace(/^(?=.)/gm, added ? '+ ' : removed ? '- ' : '  '),
    );
    return failure(`${title} does not match (- snapshot, + received).\n${diff.join('')}`);
  }
}

function catchFrom(work: () => void): { error: unknown } | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    return { error };
  }
}

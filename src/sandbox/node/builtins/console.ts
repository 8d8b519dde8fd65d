import { realTime } from '../event-loop.ts';
import type { Runtime } from '../runtime.ts';

interface Sink {
  write(text: string): unknown;
}

export function createConsole(runtime: Runtime) {
  const format = (args: unknown[]) =>
    args.length === 1 && typeof args[0] === 'string'
      ? args[0]
      : runtime.library('node-inspect-extracted').format(...args);

  function table(data: object, only?: string[]): string {
    const asRow = (value: unknown) =>
      (typeof value === 'object' && value ? value : { Values: value }) as Record<string, unknown>;
    const rows = Object.entries(data).map(([key, value]) => [key, asRow(value)] as const);
    const columns = only ?? [...new Set(rows.flatMap(([, row]) => Object.keys(row)))];
    const head = ['(index)', ...columns];
    const body = rows.map(([key, row]) => [
      key,
      ...columns.map((name) => (name in row ? runtime.inspect(row[name]) : '')),
    ]);
    const widths = head.map((name, index) =>
      body.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), name.length),
    );
    const line = (row: string[]) => `│ ${row.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join(' │ ')} │`;
    const rule = ([left, middle, right]: string) =>
      left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
    return [rule('┌┬┐'), line(head), rule('├┼┤'), ...body.map(line), rule('└┴┘')].join('\n');
  }

  function Console(first: Sink | { stdout: Sink; stderr?: Sink }, second?: Sink) {
    const { stdout, stderr = stdout } = 'write' in first ? { stdout: first, stderr: second } : first;
    const counts = new Map<string, number>();
    const starts = new Map<string, number>();
    let indent = '';
    const printer =
      (sink: Sink) =>
      (...args: unknown[]) => {
        sink.write(`${indent ? format(args).replace(/^/gm, indent) : format(args)}\n`);
      };
    const [log, error] = [printer(stdout), printer(stderr)];
    const group = (...args: unknown[]) => {
      if (args.length > 0) log(...args);
      indent += '  ';
    };
    const timeLog = (label = 'default') => log(`${label}: ${(realTime.now() - (starts.get(label) ?? 0)).toFixed(3)}ms`);
    return {
      Console,
      log,
      info: log,
      debug: log,
      error,
      warn: error,
      group,
      groupCollapsed: group,
      groupEnd() {
        indent = indent.slice(2);
      },
      dir: (value: unknown, options?: object) =>
        log(runtime.library('node-inspect-extracted').inspect(value, options ?? {})),
      table: (data: unknown, only?: string[]) => log(typeof data === 'object' && data ? table(data, only) : data),
      trace: (...args: unknown[]) => error(new Error(format(args)).stack?.replace('Error', 'Trace')),
      assert(holds: unknown, ...args: unknown[]) {
        if (!holds) error(args.length > 0 ? `Assertion failed: ${format(args)}` : 'Assertion failed');
      },
      count: (label = 'default') => log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
      countReset: (label = 'default') => void counts.delete(label),
      time: (label = 'default') => void starts.set(label, realTime.now()),
      timeLog,
      timeEnd: timeLog,
      clear() {},
    };
  }

  /** Goes through the process's stream only once the program has touched it, and so may be spying on it. */
  const sink = (name: 'stdout' | 'stderr'): Sink => ({
    write(text) {
      const stream: Sink | undefined = Object.getOwnPropertyDescriptor(runtime.process, name)?.value;
      return stream ? stream.write(text) : runtime.host[name](text);
    },
  });
  return Console(sink('stdout'), sink('stderr'));
}

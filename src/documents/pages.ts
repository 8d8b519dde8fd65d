import { Failure } from '../agent/failure.ts';

/** The numbers, from 1, that text such as `1,4-6` or `10-` picks out of `count` pages or slides. All, if there is none. */
export function choosePages(pages: string | undefined, count: number): number[] {
  const spans = (pages ?? '1-').split(',').map((span) => {
    const [, first, dash, last] = /^\s*(\d+)\s*([-~–]\s*(\d*))?\s*$/.exec(span) ?? [];
    const [from, to] = [Number(first), dash ? Number(last || count) : Number(first)];
    if (pages && !(from >= 1 && from <= count && from <= to))
      throw new Failure('bad-arguments', `"${pages}" is not among its pages, which are 1-${count}.`);
    return { from, to };
  });
  return Array.from({ length: count }, (_, at) => at + 1).filter((page) =>
    spans.some(({ from, to }) => page >= from && page <= to),
  );
}

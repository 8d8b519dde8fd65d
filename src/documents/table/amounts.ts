const FIGURE = String.raw`(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.\d+)?`;
/** `1E5` is more often a code, so an exponent needs its sign. */
const NUMBER = new RegExp(`^${FIGURE}(?:e[-+]\\d\\d?)?$`, 'i');
const MYRIADS = new RegExp(
  `^${[...'조억만'].map((unit) => `(?:(${FIGURE}[천백]?)${unit})?`).join('')}(${FIGURE}[천백]?)?$`,
);
const SIGNED = /^(?:\((?<bracketed>.+)\)|[-−–△](?<led>.+)|(?<trailed>.+)-|\+?(?<plain>.+))$/;

/** What 천, 만 and the like multiply by. */
const SCALES: Record<string, number> = { 십: 10, 백: 100, 천: 1e3, 만: 1e4, 억: 1e8, 조: 1e12 };

const rounded = (number: number): number => Number(number.toPrecision(15));

/** `1억 2천만`, without its spaces. */
function inMyriads(text: string): number | undefined {
  const groups = /[백천만억조]/.test(text) ? MYRIADS.exec(text)?.slice(1) : undefined;
  const figure = (group = '0') => Number.parseFloat(group.replaceAll(',', '')) * (SCALES[group.at(-1) ?? ''] ?? 1);
  return groups && rounded(groups.reduce((sum, group) => sum * 1e4 + figure(group), 0));
}

/** `1,200원`, `₩1,200`, `12.5%`, `120만 원`, and a negative as `(50)`, `△50` or `50-`. `007` is not a number. */
export function numberIn(written: string, decimalComma = false): number | undefined {
  if (written.length > 40 || !/[\d０-９]/.test(written)) return;
  if (/^[1-9]\d{0,14}$/.test(written)) return Number(written);
  const spaced = written.normalize('NFKC').replace(/(?<=\d) (?=\d{3}\b)/g, decimalComma ? '.' : ',');
  if (/\d \d/.test(spaced)) return;
  // Korean Windows shows a backslash as the sign of the won.
  const bare = spaced.replace(/[\s₩\\$]/g, '').replace(/원(?=[)-]?$)/, '');
  const text = decimalComma ? bare.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')) : bare;
  const { bracketed, led, trailed, plain } = SIGNED.exec(text)?.groups ?? {};
  const unsigned = plain ?? bracketed ?? led ?? trailed ?? '';
  const figure = unsigned.replace(/%$/, '');
  const size = NUMBER.test(figure) ? Number(figure.replaceAll(',', '')) : inMyriads(unsigned);
  if (size === undefined) return;
  const value = figure === unsigned ? size : rounded(size / 100);
  return plain || value === 0 ? value : -value;
}

/** The money that `(단위: 천 원)` or a heading's `(백만원)` counts in, as so many won. */
export function wonIn(text: string): number | undefined {
  const [, scale] = /(?:단위[^\n]*?[:：,/\s]|[([]|^)\s*([십백천]?\s?[만억]?)\s?원\s*(?:[)\],/]|$)/m.exec(text) ?? [];
  return scale === undefined ? undefined : [...scale].reduce((product, each) => product * (SCALES[each] ?? 1), 1);
}

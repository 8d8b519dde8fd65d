import { unescapeXml } from '../package/xml.ts';
import type { Span } from './print.ts';

/**
 * CommonMark's emphasis misreads Korean office text: it takes `1~3월, 4~6월` for a strike and `홍*동, 김*수` for italics,
 * and will not close `**양호(A)**합니다`. So the few marks that documents need are read here. Lengths are bounded, so
 * that unclosed marks cost linear time.
 */
const MARK = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<ticks>`{1,3})(?<code>[^`].{0,8192}?)\k<ticks>(?!`)/,
    /(?<br><br\s*\/?>)/,
    /(?<entity>&(?:#x?[\da-f]{1,6}|amp|lt|gt|quot|nbsp);)/,
    /!?\[(?<label>[^[\]]{1,1000})\]\((?<link>(?:https?:|mailto:)(?:[^\s()]|\([^\s()]*\)){1,2000})(?: "[^"]*")?\)/,
    /(?<!\*)\*\*\*(?<both>[^\s*][^*]{0,2000}?)(?<!\s)\*\*\*(?!\*)/,
    /(?<!\*)\*\*(?<bold>[^\s*,.)].{0,2000}?)(?<!\s)\*\*(?!\*)/,
    /(?<![\p{L}\p{N}*)])\*(?<italic>[^\s*][^*]{0,2000}?)(?<!\s)\*(?!\*)/u,
    /(?<![\p{L}\p{N}_])_(?<slanted>[^\s_][^_]{0,2000}?)(?<!\s)_(?![\p{L}\p{N}_])/u,
    /~~(?<strike>[^\s~].{0,2000}?)~~/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gisu',
);

function spansOfMark(mark: Partial<Record<string, string>>, style: Omit<Span, 'text'>): Span[] {
  const { escaped, code, br, entity, label, link, both, bold, italic, slanted, strike } = mark;
  if (code) return [{ ...style, code: true, text: code.replace(/^ (.*) $/s, '$1') }];
  if (label) return parseInline(label, { ...style, link });
  if (both) return parseInline(both, { ...style, bold: true, italic: true });
  if (bold) return parseInline(bold, { ...style, bold: true });
  if (strike) return parseInline(strike, { ...style, strike: true });
  if (entity) return [{ ...style, text: entity === '&nbsp;' ? '\u00a0' : unescapeXml(entity) }];
  if (escaped || br) return [{ ...style, text: escaped ?? '\n' }];
  return parseInline(italic ?? slanted ?? '', { ...style, italic: true });
}

/** HTML other than `<br>` stays text, and so does a link to anything but the web or mail. */
export function parseInline(text: string, style: Omit<Span, 'text'> = {}): Span[] {
  if (!/[\\`<&[*_~]/.test(text)) return text ? [{ ...style, text }] : [];
  const spans: Span[] = [];
  let at = 0;
  for (const found of text.matchAll(MARK)) {
    spans.push({ ...style, text: text.slice(at, found.index) }, ...spansOfMark(found.groups ?? {}, style));
    at = found.index + found[0].length;
  }
  return [...spans, { ...style, text: text.slice(at) }].filter((span) => span.text);
}

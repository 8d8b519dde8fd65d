import type { Span } from '../markdown/print.ts';
import { escapeXml } from '../package/xml.ts';

/** The content of a run, with tabs and line breaks as Word spells them. */
export function runContent(text: string, tag: 't' | 'delText' = 't'): string {
  const spelled = (piece: string) =>
    piece === '\n'
      ? '<w:br/>'
      : piece === '\t'
        ? '<w:tab/>'
        : `<w:${tag} xml:space="preserve">${escapeXml(piece)}</w:${tag}>`;
  return text
    .split(/([\n\t])/)
    .filter(Boolean)
    .map(spelled)
    .join('');
}

export function runXml({ text, bold, italic, strike, code }: Span, style?: string): string {
  const properties = [
    style && `<w:rStyle w:val="${style}"/>`,
    code && '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>',
    bold && '<w:b/>',
    italic && '<w:i/>',
    strike && '<w:strike/>',
  ].filter(Boolean);
  return `<w:r>${properties.length > 0 ? `<w:rPr>${properties.join('')}</w:rPr>` : ''}${runContent(text)}</w:r>`;
}

const fieldMark = (type: string): string => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;

/** What stands before a field's shown value, and what stands after. */
export const fieldStart = (code: string): string =>
  `${fieldMark('begin')}<w:r><w:instrText xml:space="preserve"> ${code} </w:instrText></w:r>${fieldMark('separate')}`;
export const FIELD_END = fieldMark('end');

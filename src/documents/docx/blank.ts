import type { Bytes } from '../../agent/ports/files.ts';
import { A4 } from '../look.ts';
import { officeType, PackageBuilder, xmlns } from '../package/builder.ts';
import { BASE_STYLES } from './house-styles.ts';

export const twips = (points: number): number => Math.round(points * 20);
export const wordType = (kind: string): string => officeType(`wordprocessingml.${kind}`);

/** An empty A4 document, which serves as the template when the user names none. */
export function blankDocument(landscape: boolean): Promise<Bytes> {
  const builder = new PackageBuilder();
  const [width, height] = (landscape ? [A4.height, A4.width] : [A4.width, A4.height]).map(twips);
  const margins = ['top', 'right', 'bottom', 'left'].map((side) => `w:${side}="${twips(A4.margin)}"`).join(' ');
  const page = `<w:pgSz w:w="${width}" w:h="${height}"${landscape ? ' w:orient="landscape"' : ''}/><w:pgMar ${margins} w:header="680" w:footer="600" w:gutter="0"/>`;
  const main = builder.add(
    'word/document.xml',
    wordType('document.main'),
    `<w:document ${xmlns('w')}><w:body><w:sectPr>${page}</w:sectPr></w:body></w:document>`,
  );
  const current =
    '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>';
  const settings = `<w:settings ${xmlns('w')}><w:compat>${current}</w:compat></w:settings>`;
  builder.relate('', 'officeDocument', main);
  builder.relate(main, 'styles', builder.add('word/styles.xml', wordType('styles'), BASE_STYLES));
  builder.relate(main, 'settings', builder.add('word/settings.xml', wordType('settings'), settings));
  return builder.save();
}

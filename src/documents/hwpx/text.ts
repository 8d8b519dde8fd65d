import { escapeXml } from '../package/xml.ts';

/** What goes inside a `t`. */
export const textXml = (text: string): string =>
  escapeXml(text).replaceAll('\n', '<hp:lineBreak/>').replaceAll('\t', '<hp:tab width="4000" leader="0" type="1"/>');

export const runXml = (shape: string | number, text: string): string =>
  `<hp:run charPrIDRef="${shape}"><hp:t>${textXml(text)}</hp:t></hp:run>`;

export const paragraphXml = (shape: string | number, style: string | number, runs: string, newPage = false): string =>
  `<hp:p id="0" paraPrIDRef="${shape}" styleIDRef="${style}" pageBreak="${Number(newPage)}" columnBreak="0" merged="0">${runs}</hp:p>`;

/** An element with these attributes, empty unless it is given content. */
export const tag = (name: string, attributes: Record<string, string | number>, content?: string): string => {
  const spelled = Object.entries(attributes)
    .map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`)
    .join('');
  return content === undefined ? `<${name}${spelled}/>` : `<${name}${spelled}>${content}</${name}>`;
};

export const sides = (across: number, down = across) => ({ left: across, right: across, top: down, bottom: down });

/** Hangul measures in hundredths of a point. */
export const units = (points: number): number => Math.round(points * 100);

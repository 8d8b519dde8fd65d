import { type Box, rectangleXml } from '../drawing/picture.ts';
import { officeType, xmlns } from '../package/builder.ts';

export const deckType = (kind: string): string => officeType(`presentationml.${kind}`);
export const DECK_NAMESPACES = xmlns('a', 'r', 'p');

export const themeFill = (colour: string): string => `<a:solidFill><a:schemeClr val="${colour}"/></a:solidFill>`;

interface Shape {
  name: string;
  /** The attributes of a placeholder, such as `type="title"`. Without them it is a text box. */
  placeholder?: string;
  /** A placeholder without one stands where its layout has it. */
  box?: Box;
  fill?: string;
  /** All that goes in its text body. */
  text?: string;
}

/** Shapes take their ids when their tree is made. */
const ID = '\0';

export const namesXml = (name: string, more = ''): string => `<p:cNvPr id="${ID}" name="${name}"${more}/>`;

export function shapeXml({ name, placeholder, box, fill = '', text }: Shape): string {
  const kind = placeholder
    ? `<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph ${placeholder}/></p:nvPr>`
    : `<p:cNvSpPr${text ? ' txBox="1"' : ''}/><p:nvPr/>`;
  const body = text ? `<p:txBody>${text}</p:txBody>` : '';
  return `<p:sp><p:nvSpPr>${namesXml(name)}${kind}</p:nvSpPr><p:spPr>${box ? rectangleXml(box) : ''}${fill}</p:spPr>${body}</p:sp>`;
}

export function treeXml(shapes: string[], { name = '', background = '' } = {}): string {
  const numbered = shapes.map((shape, at) => shape.replace(ID, `${at + 2}`)).join('');
  const group = '<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>';
  const backdrop = background && `<p:bg><p:bgPr>${themeFill(background)}<a:effectLst/></p:bgPr></p:bg>`;
  return `<p:cSld${name && ` name="${name}"`}>${backdrop}<p:spTree>${group}${numbered}</p:spTree></p:cSld>`;
}

export const slideNumberXml = (shown: string): string =>
  `<a:p><a:fld id="{5A1D0C7E-3B52-4E19-9C44-7F2B6E8D1A30}" type="slidenum"><a:rPr lang="ko-KR"/><a:t>${shown}</a:t></a:fld></a:p>`;

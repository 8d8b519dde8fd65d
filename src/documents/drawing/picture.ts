import type { Image } from '../markdown/image.ts';
import type { PackageBuilder } from '../package/builder.ts';

/** A place on a page or a slide, in points. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const EMU_PER_POINT = 12_700;
export const emu = (points: number): number => Math.round(points * EMU_PER_POINT);

export const extentXml = ({ width, height }: Pick<Box, 'width' | 'height'>): string =>
  `cx="${emu(Math.max(width, 0))}" cy="${emu(Math.max(height, 0))}"`;

export const placeXml = (box: Box): string => `<a:off x="${emu(box.x)}" y="${emu(box.y)}"/><a:ext ${extentXml(box)}/>`;

export const rectangleXml = (box: Box): string =>
  `<a:xfrm>${placeXml(box)}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`;

/** Adds an image for the part `from`, and returns the fill and shape of a picture, whose elements take `prefix`. */
export function addPicture(builder: PackageBuilder, from: string, image: Image, box: Box, prefix: string): string {
  const part = builder.add(`${from.split('/')[0]}/media/image#.${image.type}`, `image/${image.type}`, image.bytes);
  const fill = `<a:blip r:embed="${builder.relate(from, 'image', part)}"/><a:stretch><a:fillRect/></a:stretch>`;
  return `<${prefix}:blipFill>${fill}</${prefix}:blipFill><${prefix}:spPr>${rectangleXml(box)}</${prefix}:spPr>`;
}

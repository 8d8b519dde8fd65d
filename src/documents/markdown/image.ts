import { imageMeta } from 'image-meta';
import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';

export interface Image {
  bytes: Bytes;
  type: 'png' | 'jpeg';
  /** In points, at 96 pixels an inch. */
  width: number;
  height: number;
  description: string;
}

const POINTS_PER_PIXEL = 0.75;

/** PNG and JPEG are the two kinds that every format can hold. */
export function openImage(path: string, bytes: Bytes, description: string): Image {
  const type = bytes[0] === 0x89 ? 'png' : bytes[0] === 0xff ? 'jpeg' : undefined;
  if (!type) throw new Failure('bad-arguments', `${path} is not a PNG or JPEG image. Use one of those.`);
  const { width = 1, height = 1 } = imageMeta(bytes);
  return { bytes, type, width: width * POINTS_PER_PIXEL, height: height * POINTS_PER_PIXEL, description };
}

/** The image's size, made smaller if need be to fit a box. */
export function fitted({ width, height }: Image, boxWidth: number, boxHeight: number, mostScale = 1) {
  const scale = Math.min(mostScale, boxWidth / width, boxHeight / height);
  return { width: width * scale, height: height * scale };
}

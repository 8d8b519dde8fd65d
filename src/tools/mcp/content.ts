import type { ContentBlock, ReadResourceResult } from '@modelcontextprotocol/client';
import { fromLatin1 } from '../../agent/bytes.ts';
import { LIMITS } from '../../agent/limits.ts';
import type { Image } from '../../agent/log/records.ts';
import type { Blobs } from '../../agent/ports/files.ts';
import { decodeText } from '../../workspace/text.ts';

/** What every model API takes. */
const PICTURE = /^image\/(png|jpeg|gif|webp)$/;

export const asBlocks = ({ contents }: ReadResourceResult): ContentBlock[] =>
  contents.map((resource) => ({ type: 'resource', resource }));

/** A server's content as the model can take it. What it cannot take is named, never dropped unsaid. */
export async function readContent(blocks: ContentBlock[], blobs: Blobs): Promise<{ text: string; images?: Image[] }> {
  const images: Image[] = [];

  async function binary(base64: string, mediaType = 'unknown type'): Promise<string> {
    const bytes = fromLatin1(atob(base64));
    if (PICTURE.test(mediaType)) {
      if (bytes.length > LIMITS.imageBytes) return `[an image over the limit of ${LIMITS.imageBytes / 2 ** 20} MB]`;
      images.push({ hash: await blobs.put(bytes), mediaType });
      return '[image]';
    }
    const text = /^text\/|xml|json/.test(mediaType) ? decodeText(bytes, 'cp949') : undefined;
    return text ?? `[${bytes.length} bytes of ${mediaType}, which cannot be shown]`;
  }

  function textOf(block: ContentBlock): string | Promise<string> {
    switch (block.type) {
      case 'text':
        return block.text;
      case 'image':
      case 'audio':
        return binary(block.data, block.mimeType);
      case 'resource_link':
        return `[resource ${block.uri}] ${block.description ?? block.name}`;
      case 'resource':
        return 'text' in block.resource ? block.resource.text : binary(block.resource.blob, block.resource.mimeType);
    }
  }

  const texts: string[] = [];
  for (const block of blocks) texts.push(await textOf(block));
  return { text: texts.join('\n'), ...(images.length ? { images } : {}) };
}

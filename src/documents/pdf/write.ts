import { create } from 'fontkit';
import PDFDocument from 'pdfkit';
import { joinBytes } from '../../agent/bytes.ts';
import { Failure } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { loadAsset } from '../assets.ts';
import type { ReadFile } from '../format.ts';
import { parseMarkdown } from '../markdown/parse.ts';
import { Pen } from './pen.ts';
import { Typesetter } from './typesetter.ts';

/** Noto Sans KR has all of Hangul, and the Hanja of Korean text. */
const FONT_URL = new URL(
  '../../../node_modules/@expo-google-fonts/noto-sans-kr/400Regular/NotoSansKR_400Regular.ttf',
  import.meta.url,
);

/** A PDF would show an empty box for each, and nobody would be told. */
function refuseMissing(font: Bytes, characters: Set<string>): void {
  const face = create(font as Parameters<typeof create>[0]);
  const missing = [...characters].filter(
    (each) => 'hasGlyphForCodePoint' in face && !face.hasGlyphForCodePoint(each.codePointAt(0) ?? 0),
  );
  if (missing.length > 0)
    throw new Failure(
      'bad-arguments',
      `the PDF font has no ${missing.slice(0, 20).join(' ')}. Use other characters (such as ○ ● ※ ✓ →), or write a docx.`,
    );
}

export async function write(markdown: string, readFile: ReadFile): Promise<Bytes> {
  const [{ about, blocks }, font] = await Promise.all([parseMarkdown(markdown, readFile), loadAsset(FONT_URL)]);
  if (about.template) throw new Failure('bad-arguments', 'a PDF takes no template. Write a docx with it instead.');
  const info = {
    Creator: 'AX Copilot',
    ...(about.title && { Title: about.title }),
    ...(about.author && { Author: about.author }),
  };
  const pdf = new PDFDocument({ size: 'A4', layout: about.orientation, margin: 0, bufferPages: true, font: '', info });
  const chunks: Uint8Array[] = [];
  const ended = new Promise((resolve, reject) =>
    pdf
      .on('data', (chunk) => chunks.push(chunk))
      .on('end', resolve)
      .on('error', reject),
  );

  const pen = new Pen(pdf.font(font));
  const typesetter = new Typesetter(pen);
  typesetter.title(about);
  for (const index of blocks.keys()) typesetter.block(blocks, index);
  typesetter.finish(about);
  refuseMissing(font, pen.characters);
  pdf.end();
  await ended;
  return joinBytes(chunks);
}

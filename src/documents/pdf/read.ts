import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { Failure, messageOf } from '../../agent/failure.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { loadAsset } from '../assets.ts';
import type { ReadOptions } from '../format.ts';
import { labelled, printBlocks } from '../markdown/print.ts';
import { choosePages } from '../pages.ts';
import { DRM, damaged, notA, PASSWORD, refusal } from '../refusal.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf['getPage']>>;

interface Annotation {
  subtype: string;
  fieldName?: string;
  fieldValue?: string | string[] | null;
  contentsObj?: { str: string };
}

/** A page with less text than this, and an image, is taken for a scan with a stamp or a number on it. */
const SCAN_CHARACTERS = 20;

/** Gives PDF.js the character maps by which Korean, Chinese and Japanese fonts that are not embedded are read. */
function characterMaps(onFailure: (error: unknown) => void) {
  return class {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Bytes> {
      const name = kind === 'cMapUrl' ? /^([\w-]+)\.bcmap$/.exec(filename)?.[1] : undefined;
      if (!name) throw new Error(`${filename} is not needed for text`);
      const loading = loadAsset(
        new URL(`../../../node_modules/pdfjs-dist/cmaps/${name}.bcmap?no-inline`, import.meta.url),
      );
      loading.catch(onFailure);
      return loading;
    }
  };
}

/** Lines in the order that they were drawn. A wide gap, as between a table's cells, shows as two spaces. */
async function textOf(page: Page): Promise<string> {
  let text = '';
  let previous: { x: number; y: number; size: number } | undefined;
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item)) continue;
    const [across = 0, up = 0, , , x = 0, y = 0] = item.transform as number[];
    if (item.str.trim()) {
      const size = Math.hypot(across, up) || item.height;
      if (previous && up === 0) {
        const [drop, gap] = [Math.abs(y - previous.y) / Math.max(size, previous.size), (x - previous.x) / size];
        if (drop > 0.6) text = text.trimEnd() + (drop > 2.2 ? '\n\n' : '\n');
        else if (Math.abs(gap) > 1.2) text = `${text.trimEnd()}  `;
      }
      previous = { x: x + item.width, y, size };
    }
    text += item.str + (item.hasEOL ? '\n' : '');
  }
  return text.replaceAll('\0', '\uFFFD').trim().normalize();
}

async function hasImage(page: Page): Promise<boolean> {
  const { OPS } = await getResolvedPDFJS();
  const painting: number[] = [
    OPS.paintImageXObject,
    OPS.paintImageMaskXObject,
    OPS.paintInlineImageXObject,
    OPS.constructPath,
  ];
  return (await page.getOperatorList()).fnArray.some((operation: number) => painting.includes(operation));
}

function printAnnotation({ subtype, fieldName, fieldValue, contentsObj }: Annotation): string {
  if (subtype === 'Widget') return labelled(`Field ${fieldName}`, [[fieldValue ?? []].flat().join(', ')]);
  return subtype === 'Popup' || subtype === 'Link' ? '' : labelled('Comment', [contentsObj?.str ?? '']);
}

async function pageBlocks(page: Page): Promise<string[]> {
  const text = await textOf(page);
  const unreadable = (text.match(/[\uE000-\uF8FF\uFFFD]|[^\P{Cc}\n\t]/gu)?.length ?? 0) > text.length / 4;
  const warning = unreadable
    ? '[The fonts of this page do not say what their characters are, so its text is garbled.]'
    : text.length < SCAN_CHARACTERS && (await hasImage(page))
      ? '[This page is a scan or a picture. Text in it cannot be read without OCR.]'
      : '';
  return [text, warning, ...((await page.getAnnotations()) as Annotation[]).map(printAnnotation)];
}

function failureOf(error: unknown): Failure {
  if (error instanceof Error && error.name === 'PasswordException') return new Failure('failed', PASSWORD);
  return /encryption/i.test(messageOf(error)) ? new Failure('failed', DRM) : damaged(messageOf(error));
}

export async function read(bytes: Bytes, { pages }: ReadOptions): Promise<string> {
  if (!new TextDecoder('latin1').decode(bytes.subarray(0, 1024)).includes('%PDF-')) throw refusal(bytes, notA('a PDF'));
  // Without a map PDF.js drops the text that needs it and carries on, so the failure is kept for the end.
  let mapFailure: unknown;
  const BinaryDataFactory = characterMaps((error) => {
    mapFailure = error;
  });
  const options = {
    BinaryDataFactory,
    useWorkerFetch: false,
    disableFontFace: true,
    useSystemFonts: false,
    useWasm: false,
    verbosity: 0,
  };
  const pdf = await getDocumentProxy(bytes.slice(), options).catch((error) => Promise.reject(failureOf(error)));
  try {
    const blocks: string[] = [];
    for (const number of choosePages(pages, pdf.numPages)) {
      const content = await pdf
        .getPage(number)
        .then(pageBlocks)
        .catch((error) => Promise.reject(damaged(`page ${number}: ${messageOf(error)}`)));
      blocks.push(`<!-- Page ${number} of ${pdf.numPages} -->`, ...content);
    }
    if (mapFailure) throw mapFailure;
    return printBlocks(blocks);
  } finally {
    await pdf.loadingTask.destroy();
  }
}

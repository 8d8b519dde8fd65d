import { Failure } from '../agent/failure.ts';
import { LIMITS } from '../agent/limits.ts';
import type { Bytes } from '../agent/ports/files.ts';

const latin1 = (bytes: Uint8Array): string => new TextDecoder('latin1').decode(bytes);
const wide = (name: string): string => [...name].join('\0');

/** Marks that rights-management products put at the head of the files that they wrap. */
const DRM_MARK = /DRMONE|Fasoo|SCDSA?\d|SoftCamp|NASCA|MarkAny|DOCUMENT ?SAFER|\bDRM\b|\.pfile/i;
export const DRM =
  "it is wrapped by DRM (document security software). Ask for a copy released through the company's DRM tool.";

export const PASSWORD = 'it is encrypted with a password. Open it in its own program and save a copy without one.';

export const damaged = (detail: string): Failure =>
  new Failure('failed', `it is damaged (${detail}). Repair it in its own program, or use another copy.`);

export const tooDeep = (): Failure =>
  new Failure('failed', `it is nested more than ${LIMITS.documentNesting} levels deep, which no office program does.`);

export const isCompoundFile = (bytes: Bytes): boolean =>
  [0xd0, 0xcf, 0x11, 0xe0].every((byte, index) => bytes[index] === byte);

function causeInCompoundFile(bytes: Bytes): string | undefined {
  const content = latin1(bytes);
  const holds = (stream: string) => content.includes(wide(stream));
  if (holds('DRMEncrypted') || holds('DRMContent')) return DRM;
  if (holds('EncryptedPackage')) return PASSWORD;
  if (content.includes('HWP Document File')) return 'it is really an HWP file. Give it the extension .hwp.';
  if (['WordDocument', 'PowerPoint Document'].some(holds))
    return 'it is in an old binary Office format (doc or ppt). Open it in Office and save it as docx or pptx.';
  if (['Workbook', 'Book\0'].some(holds)) return 'it is really an xls file. Give it the extension .xls.';
}

function causeOf(bytes: Bytes): string | undefined {
  if (bytes.length === 0) return 'it is empty (0 bytes).';
  if (isCompoundFile(bytes)) return causeInCompoundFile(bytes);
  const head = latin1(bytes.subarray(0, 1024));
  if (head.startsWith('PK')) return;
  if (head.startsWith('%PDF-')) return 'it is really a PDF. Give it the extension .pdf.';
  if (head.startsWith('HWP Document File V'))
    return 'it is in the old HWP 3 format. Open it in Hangul and save it as hwpx.';
  if (head.startsWith('{\\rtf')) return 'it is really an RTF file. Open it in Word and save it as docx.';
  if (DRM_MARK.test(head)) return DRM;
  if (/<(html|table|\?xml|!doctype)/i.test(head))
    return 'it is really an HTML or XML file. Copy it to a .xls name if it is a table, else to .html.';
}

/** Says why a file is not what its extension promises: by its own marks if it has any, else as `otherwise` says. */
export function refusal(bytes: Bytes, otherwise: string): Failure {
  return new Failure('failed', causeOf(bytes) ?? otherwise);
}

export const notA = (kind: string): string =>
  `it is not ${kind}: it is damaged, wrapped by DRM, or has the wrong extension. Check that its own program opens it.`;

import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Failure } from '../../src/agent/failure.ts';
import type { Bytes } from '../../src/agent/ports/files.ts';
import { inspectDocument, readDocument } from '../../src/documents/index.ts';
import { parseInline } from '../../src/documents/markdown/inline.ts';
import { plainText } from '../../src/documents/markdown/print.ts';
import { attribute, escapeXml, parseXml, textOf } from '../../src/documents/package/xml.ts';
import { make, withParts } from './files.ts';
import { compound, hwpFile } from './hwp-file.ts';

const hwp = (flags: number) => hwpFile('신청\x0babcdef\x0b서', [['성명', '홍길동']], flags);

/** A zip whose directory states another size for its one part. */
function statingSize(size: number): Bytes {
  const zip = Buffer.from(zipSync({ '_rels/.rels': new Uint8Array(2 ** 22) }));
  zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
  return Uint8Array.from(zip);
}

test('an HWP gives its text and tables', async () => {
  expect(await readDocument('a.hwp', hwp(1))).toBe('신청서\n\n| 성명 | 홍길동 |\n|---|---|');
});

test.each<[string, string, () => Bytes | Promise<Bytes>]>([
  ['a.docx', 'encrypted with a password', () => compound({ EncryptedPackage: new Uint8Array(9) })],
  ['a.xlsx', 'wrapped by DRM', () => strToU8('\x9b DRMONE This Document is encrypted') as Bytes],
  ['a.pdf', 'wrapped by DRM', () => strToU8('SCDSA004') as Bytes],
  ['a.doc', 'old binary Office format', () => compound({ WordDocument: new Uint8Array(9) })],
  ['a.xlsx', 'really an xls', () => compound({ Workbook: new Uint8Array(9) })],
  ['a.xls', 'wrapped by DRM', () => strToU8('SCDSA004\0') as Bytes],
  ['a.xls', 'damaged', () => compound({ Workbook: new Uint8Array(9) })],
  ['a.xlsx', 'really an HTML', () => strToU8('<html><table>') as Bytes],
  ['a.hwp', 'encrypted with a password', () => hwp(3)],
  ['a.hwp', '배포용', () => hwp(5)],
  ['a.pptx', 'empty', () => new Uint8Array()],
  ['a.docx', 'cut short', async () => (await make('a.docx', 'a')).slice(0, 900)],
  [
    'a.docx',
    'not well-formed',
    async () => withParts(await make('a.docx', 'a'), { 'word/document.xml': (xml) => xml.replace('</w:r>', '') }),
  ],
  ['a.docx', 'not a Word document', () => make('a.pptx', '# a')],
  ['a.pdf', 'damaged', () => strToU8('%PDF-1.7\n') as Bytes],
  ['a.xlsx', 'too large', () => statingSize(2 ** 31)],
  ['a.xlsx', 'more than its stated size', () => statingSize(100)],
])('%s is refused as "%s"', async (path, cause, content) => {
  const bytes = await content();
  await expect(readDocument(path, bytes)).rejects.toThrow(new RegExp(`^Cannot read ${path}: .*${cause}`));
  expect((await inspectDocument(path, bytes))?.problems).toEqual([expect.stringContaining(cause)]);
});

test.each(['a.docx', 'a.xlsx', 'a.pptx', 'a.hwpx'])(
  'a changed byte in %s gives the same text or a Failure',
  async (path) => {
    const bytes = await make(path, '# a\n\n| b |\n|---|\n| 1 |');
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 0, max: bytes.length - 1 }), async (at) => {
        const outcome = await readDocument(path, bytes.with(at, (bytes[at] ?? 0) ^ 0x55)).catch((error) => error);
        if (!(outcome instanceof Failure)) expect(outcome).toMatch(/a.*b.*1/s);
      }),
      { seed: 7, numRuns: 60 },
    );
  },
);

test('any text survives XML, as content and as an attribute', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'<>&"\'; /=가😀]#x1') }), (text) => {
      const root = parseXml(`<w:a w:b="${escapeXml(text)}">${escapeXml(text)}</w:a>`, 'a');
      expect([attribute(root, 'b'), textOf(root)]).toEqual([text, text]);
    }),
    { seed: 7 },
  );
});

test('inline Markdown never drops a letter', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'*_~`\\[]() 가b'), maxLength: 20 }), (text) => {
      expect(plainText(parseInline(text)).replace(/\P{L}/gu, '')).toBe(text.replace(/\P{L}/gu, ''));
    }),
    { seed: 7, numRuns: 1000 },
  );
});

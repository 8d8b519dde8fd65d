import * as CFB from 'cfb';
import fc from 'fast-check';
import { deflateSync, strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Failure } from '../../src/agent/failure.ts';
import type { Bytes } from '../../src/agent/ports/files.ts';
import { inspectDocument, readDocument } from '../../src/documents/index.ts';
import { parseInline } from '../../src/documents/markdown/inline.ts';
import { plainText } from '../../src/documents/markdown/print.ts';
import { attribute, escapeXml, parseXml, textOf } from '../../src/documents/package/xml.ts';
import { make, withParts } from './files.ts';

function compound(streams: Record<string, Uint8Array>): Bytes {
  const container = CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams)) CFB.utils.cfb_add(container, name, Buffer.from(content));
  return Uint8Array.from(CFB.write(container, { type: 'buffer' }));
}

function record(tag: number, level: number, data: Buffer): Buffer {
  const head = Buffer.alloc(4);
  head.writeUInt32LE(tag + (level << 10) + data.length * 2 ** 20);
  return Buffer.concat([head, data]);
}

function hwp(flags: number): Bytes {
  const header = Buffer.alloc(256);
  header.write('HWP Document File');
  header.writeUInt32LE(flags, 36);
  const paragraph = (level: number, text: string) => [
    record(66, level, Buffer.alloc(22)),
    record(67, level + 1, Buffer.from(`${text}\r`, 'utf16le')),
  ];
  const cell = (column: number, text: string) => [
    record(72, 2, Buffer.from([1, 0, 0, 0, 0, 0, 0, 0, column, 0, 0, 0])),
    ...paragraph(2, text),
  ];
  const table = [
    record(71, 1, Buffer.from(' lbt')),
    record(77, 2, Buffer.alloc(8)),
    ...cell(0, '성명'),
    ...cell(1, '홍길동'),
  ];
  const section = Buffer.concat([...paragraph(0, '신청\x0babcdef\x0b서'), ...table]);
  return compound({
    FileHeader: header,
    DocInfo: deflateSync(new Uint8Array()),
    'BodyText/Section0': deflateSync(section),
  });
}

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
  ['a.xlsx', 'old binary Office format', () => compound({ Workbook: new Uint8Array(9) })],
  ['a.xls', 'really an HTML', () => strToU8('<html><table>') as Bytes],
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

import { expect, test } from 'vitest';
import { editDocument, readDocument } from '../../src/documents/index.ts';
import { make, PNG, roundTrip } from './files.ts';
import { koreanPdfWithoutFont } from './korean-pdf.ts';

test('a PDF embeds its Korean font, numbers its contents, and is read by page', async () => {
  const bytes = await make(
    'a.pdf',
    '[TOC]\n\n# 개요\n\nR&D <검토> **양호**합니다. 甲\n\n<!-- pagebreak -->\n\n# 실적\n\n| 부서 | 금액 |\n|---|---|\n| 영업 | 1200 |\n\n```chart\n```',
  );
  expect(Buffer.from(bytes).toString('latin1')).toContain('/FontFile2');
  expect(await readDocument('a.pdf', bytes, { pages: '1' })).toMatch(/R&D <검토> 양호합니다\. 甲/);
  expect(await readDocument('a.pdf', bytes, { pages: '2-' })).toMatch(
    /^<!-- Page 2 of 2 -->\s+실적\s+부서 +금액\s+영업 +1200/,
  );
  await expect(editDocument('a.pdf', bytes, { old_string: '개요', new_string: 'x' })).rejects.toThrow(
    'cannot be edited in place',
  );
});

test('a table row that is taller than a page loses no word', async () => {
  expect(
    (await roundTrip('a.pdf', `| a | b |\n|---|---|\n| 1 | ${'낱말 '.repeat(3000)}|`)).match(/낱말/g),
  ).toHaveLength(3000);
});

test('a character that the font lacks is refused by name', async () => {
  await expect(make('a.pdf', '완료 🎉')).rejects.toThrow('font has no 🎉');
});

test('a page that is only a picture is named as a scan', async () => {
  expect(await roundTrip('a.pdf', '![](a.png)', { 'a.png': PNG })).toContain('scan');
});

test('Korean in a font that is not embedded is read through its character map', async () => {
  expect(await readDocument('a.pdf', koreanPdfWithoutFont())).toContain('한글');
});

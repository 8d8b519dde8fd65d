import { expect, test } from 'vitest';
import type { Bytes } from '../../src/agent/ports/files.ts';
import { inspectDocument, readDocument } from '../../src/documents/index.ts';
import { documentLibrary } from '../../src/documents/library.ts';
import { edited, make, partsOf, relating, roundTrip, withParts } from './files.ts';

const SHEET = 'xl/worksheets/sheet1.xml';
const LEDGER = '# 매출\n\n| 부서 | 금액 |\n|---|---|\n| 영업 | 1,000 |\n| 개발 | 20 |\n| 합계 | `=SUM(B2:B3)` |\n';
const ledger = () => make('a.xlsx', LEDGER);
const withRows = async (rows: string, parts: Parameters<typeof withParts>[1] = {}) =>
  withParts(await ledger(), {
    [SHEET]: (xml) => xml.replace(/<sheetData>.*<\/sheetData>/, `<sheetData>${rows}</sheetData>`),
    ...parts,
  });

test.each([
  ['1200', '<v>1200</v>'],
  ['₩1,200', '<v>1200</v>'],
  ['12.5%', '<v>0.125</v>'],
  ['2024-03-01', '<v>45352</v>'],
  ['09:00', '<v>0.375</v>'],
  ['TRUE', '<v>1</v>'],
  ...['007', '`1200`', '=1+1', '+82-2-123', '1234567890123456', '2024-02-30', '1e5', '_x0041_'].map((text) => [
    text,
    'inlineStr',
  ]),
])('%s is stored as %s, and reads back the same', async (text, stored) => {
  const bytes = await make('a.xlsx', `| a |\n|---|\n| ${text.replaceAll('_', '\\_')} |`);
  expect(/<c r="A2".*?<\/c>/.exec(partsOf(bytes)[SHEET] ?? '')?.[0]).toContain(stored);
  expect(await readDocument('a.xlsx', bytes)).toContain(`| 2 | ${text} |`);
});

test('a new workbook has a frozen header, widths, computed formulas and a chart of its cells', async () => {
  const parts = partsOf(await make('a.xlsx', `${LEDGER}\n\`\`\`chart\n\`\`\``));
  expect(parts[SHEET]).toMatch(/state="frozen".*customWidth.*<f>SUM\(B2:B3\)<\/f><v>1020<\/v>/);
  expect(parts['xl/charts/chart1.xml']).toContain("'매출'!$B$2:$B$3");
});

test('what Read shows can be written again, and text beside a table is kept', async () => {
  const text = await roundTrip('a.xlsx', `${LEDGER}\n단위: 원\n\n# a/b\n\n| x |\n|---|\n| \`=매출!B4/3\` 0.0 |`);
  expect(text).toContain('| 4 | 합계 | `=SUM(B2:B3)` → 1,020 |\n| 6 | 단위: 원 |  |');
  expect(text).toContain('`=매출!B4/3` → 340.0');
  expect(await roundTrip('a.xlsx', text)).toBe(text);
});

test('a long sheet is written whole, and read across the pieces that it streams in', async () => {
  const rows = Array.from({ length: 5000 }, (_, at) => `| 항목 ${at} | ${at} |`);
  const text = await roundTrip('a.xlsx', `| a | b |\n|---|---|\n${rows.join('\n')}`);
  expect(text.split('\n').slice(5)).toEqual(rows.map((row, at) => `| ${at + 2} ${row}`));
});

test('a column that is first filled far down still lines up', async () => {
  const cell = (address: string, text: string) => `<c r="${address}" t="str"><v>${text}</v></c>`;
  const bytes = await withRows(
    `<row r="1">${cell('B1', 'a|b')}</row><row r="9">${cell('A9', 'c')}${cell('E9', 'd')}</row>`,
  );
  expect(await readDocument('a.xlsx', bytes)).toContain(
    '|  | A | B | E |\n|---|---|---|---|\n| 1 |  | a\\|b |  |\n| 9 | c |  | d |',
  );
});

test('a range reads part of a sheet, and a wrong one lists the sheets', async () => {
  expect(await readDocument('a.xlsx', await ledger(), { range: '매출!B3:B4' })).toBe(
    '# 매출\n\n|  | B |\n|---|---|\n| 3 | 20 |\n| 4 | `=SUM(B2:B3)` → 1,020 |',
  );
  await expect(readDocument('a.xlsx', await ledger(), { range: '비용' })).rejects.toThrow('The sheets are: 매출');
});

test('shared strings, shared formulas, cells with no address and formulas with no value are read', async () => {
  const bytes = await withRows(
    '<row><c t="s"><v>0</v></c><c><v>2</v></c><c><f t="shared" ref="C1:C2" si="0">B1*$B$1</f></c></row><row><c/><c><v>3</v></c><c><f t="shared" si="0"/></c></row>',
    {
      'xl/_rels/workbook.xml.rels': relating({ s: ['sharedStrings', 'strings.xml'] }),
      'xl/strings.xml': '<sst><si><r><t>가</t></r><r><t>나</t></r><rPh><t>ga</t></rPh></si></sst>',
    },
  );
  expect(await readDocument('a.xlsx', bytes)).toContain(
    '| 1 | 가나 | 2 | `=B1*$B$1` → 4 |\n| 2 |  | 3 | `=B2*$B$1` → 6 |',
  );
  expect((await edited('a.xlsx', bytes, { cell: 'C1', new_string: '9' })).text).toContain(
    '| 9 |\n| 2 |  | 3 | `=B2*$B$1` → 6 |',
  );
});

test('one cell changes in an xlsm with a chart, a name and a macro, and every other part stays', async () => {
  const before = withParts(await make('a.xlsx', `${LEDGER}\n\`\`\`chart\n\`\`\`\n\n# 기타\n\n| a |\n|---|\n| 1 |`), {
    'xl/vbaProject.bin': 'macro',
    'xl/_rels/workbook.xml.rels': relating({ v: ['vbaProject', 'vbaProject.bin'] }),
  });
  const { changed, summary, parts } = await edited('a.xlsm', before, {
    cell: 'B2',
    old_string: '1000',
    new_string: '15',
  });
  expect(changed).toEqual([SHEET]);
  expect(summary).toBe('Set 매출!B2. Computed 매출!B4 → 35.');
  expect(parts[SHEET]).toBe(partsOf(before)[SHEET]?.replace('<v>1000<', '<v>15<').replace('<v>1020<', '<v>35<'));
});

test.each([
  [{ old_string: '영업', new_string: '판매' }, '| 2 | 판매 | 1,000 |'],
  [{ old_string: '| 3 | 개발 | 20 |', new_string: '| 3 | 개발 | 30 |' }, '→ 1,030'],
  [{ cell: 'B4', old_string: 'SUM', new_string: 'MAX' }, '`=MAX(B2:B3)` → 1,000'],
  [{ cell: 'A2', new_string: '=1+1' }, '| 2 | =1+1 |'],
  [{ cell: 'C3', new_string: '2024-03-01' }, '| 3 | 개발 | 20 | 2024-03-01 |'],
  [
    { old_string: '', new_string: '| 세금 | `=B4*10%` |\n| 비고 | 5000 |' },
    '| 5 | 세금 | `=B4*10%` → 102 |\n| 6 | 비고 | 5,000 |',
  ],
])('the edit %j gives %s', async (change, expected) => {
  expect((await edited('a.xlsx', await ledger(), change)).text).toContain(expected);
});

test('an edit is refused when the cell holds something else, is covered, or would get a malformed formula', async () => {
  const merged = await make('a.xlsx', `${LEDGER}\n[Merged] A2:A3`);
  await expect(edited('a.xlsx', merged, { cell: 'B3', old_string: '2', new_string: '3' })).rejects.toThrow(
    '매출!B3 holds 20, not 2',
  );
  await expect(edited('a.xlsx', merged, { cell: 'A3', new_string: 'x' })).rejects.toThrow('merged cell A2:A3');
  await expect(edited('a.xlsx', merged, { cell: 'B4', new_string: '`=SUM(B2`' })).rejects.toThrow(
    'not a valid formula',
  );
});

test('a formula beyond the calculator loses its stale value, and is left for Excel', async () => {
  const before = await withRows(
    '<row r="1"><c r="A1"><v>1</v></c><c r="B1"><f>BESSELJ(A1,1)</f><v>0.44</v></c><c r="C1"><f>B1+1</f><v>1.44</v></c></row>',
  );
  expect(await inspectDocument('a.xlsx', before)).toEqual({ problems: [], uncomputed: [] });
  const { bytes, parts } = await edited('a.xlsx', before, { cell: 'A1', new_string: '2' });
  expect(parts['xl/workbook.xml']).toContain('fullCalcOnLoad="1"');
  expect(await inspectDocument('a.xlsx', bytes)).toEqual({ problems: [], uncomputed: ['매출!B1', '매출!C1'] });
});

test('the check names each broken cell, whatever value was saved', async () => {
  const bytes = await withRows(
    '<row r="1"><c r="A1"><f>1/Z9</f><v>5</v></c><c r="B1"><f>B1+1</f></c><c r="C1"><f>SUMM(1)</f></c></row>',
  );
  expect((await inspectDocument('a.xlsx', bytes))?.problems).toEqual([
    '매출!A1 is #DIV/0!',
    expect.stringContaining('B1 refers to itself'),
    '매출!C1 is #NAME?',
  ]);
});

test('newer functions and arrays are spelled as Excel needs them', async () => {
  const parts = partsOf(
    await make('a.xlsx', '| a | b |\n|---|---|\n| 1 | `=unique(A2:A3)` |\n| 2 | `=SUM(A2:A3*2)` |'),
  );
  expect(parts[SHEET]).toMatch(/cm="1"><f t="array" ref="B2">_xlfn.UNIQUE\(A2:A3\)<\/f><\/c>.*t="array".*<v>6</);
  expect(parts).toHaveProperty(['xl/metadata.xml']);
});

test('a script merges workbooks by their rows, and its strings stay text', async () => {
  const files = new Map<string, Bytes>([['a.xlsx', await ledger()]]);
  const documents = documentLibrary({
    read: async (path) => files.get(path) as Bytes,
    write: async (path, bytes) => void files.set(path, bytes),
  });
  const [sheet] = await documents.readSheets('a.xlsx');
  const rows = [...(sheet?.rows ?? []), ['=1+1', new Date('2024-03-01T09:30:00Z')], ['12', null]];
  await documents.writeSheets('b.xlsx', [{ name: '통합', rows: [...rows, [{ formula: 'B2*2', format: '#,##0' }]] }]);
  expect(await documents.readSheets('b.xlsx')).toEqual([{ name: '통합', rows: [...rows, [2000, null]] }]);
  await expect(documents.writeSheets('b.xlsx', [{ rows: [[Number.NaN]] }])).rejects.toThrow(
    'row 1, column 1 of the sheet is NaN',
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Cell, putCell, type Sheet, type Value } from '../../src/documents/xlsx/cells.ts';
import { calculate } from '../../src/documents/xlsx/formula/calculator.ts';
import { printTokens, shifted, tokenize } from '../../src/documents/xlsx/formula/tokens.ts';

const DATA: Value[][] = [
  ['서울', 10, 45_352],
  ['부산', 20, null],
  ['서울시', 30, '7'],
];

/** What the formula gives in E1, or null if it is left for Excel. */
function result(formula: string): unknown {
  const sheet: Sheet = { name: '매 출', rows: [] };
  for (const [row, values] of DATA.entries())
    for (const [column, value] of values.entries())
      putCell(sheet, { row: row + 1, column: column + 1, value, style: 0 });
  const cell: Cell = { row: 1, column: 5, value: null, style: 0, formula };
  putCell(sheet, cell);
  const names = [{ name: '세율', formula: '0.1' }];
  const tables = [
    {
      name: '표',
      sheet: sheet.name,
      top: 1,
      left: 1,
      bottom: 3,
      right: 2,
      columns: ['지역', '금액'],
      headerRows: 0,
      totalRows: 0,
    },
  ];
  const value = calculate({ sheets: [sheet], names, tables }, () => true, { isNew: () => true }).get(cell)?.value;
  return typeof value === 'object' && value ? value.code : value;
}

test.each<[string, unknown]>([
  ['-2^2+50%', 4.5],
  ['1+2&3', '33'],
  ['0.1+0.2=0.3', true],
  ['C3+C2', 7],
  ['A1+1', '#VALUE!'],
  ['ROUND(1.005,2)', 1.01],
  ['ROUNDDOWN(-1299,-2)', -1200],
  ['MOD(-3,2)', 1],
  ["SUM('매 출'!B:B,C3)", 60],
  ['SUM(표[금액])*세율', 6],
  ['없음!A1', '#REF!'],
  ['AVERAGE(A1:A3)', '#DIV/0!'],
  ['SUMIF(A1:A3,"서울*",B1:B3)', 40],
  ['COUNTIFS(A1:A3,"<>부산",B1:B3,">=20")', 1],
  ['SUMPRODUCT((A1:A3="부산")*B1:B3)', 20],
  ['RANK(B1,B1:B3)', 3],
  ['VLOOKUP("부산",A:B,2,FALSE)', 20],
  ['VLOOKUP(25,B1:B3,1)', 20],
  ['IFERROR(VLOOKUP("대구",A:B,2,0),"없음")', '없음'],
  ['INDEX(A1:A3,MATCH(MAX(B1:B3),B1:B3,0))', '서울시'],
  ['_xlfn.XLOOKUP(30,B1:B3,A1:A3)', '서울시'],
  ['SUM(OFFSET(B1,1,0,2))', 50],
  ['IF(B1>5,"a",E1)', 'a'],
  ['TEXT(C1,"yyyy년 m월")&TEXT(1234," #,##0원")', '2024년 3월 1,234원'],
  ['EOMONTH(C1,-1)-DATE(2024,2,0)', 29],
  ['NETWORKDAYS(C1,C1+6)', 5],
  ['ROUND(PMT(0.05/12,12,-1200),2)', 102.73],
  ['IFERROR(BESSELJ(1,1),0)', null],
  ['[1]Sheet1!A1', null],
  ['B1:B3', null],
])('=%s gives %s', (formula, expected) => expect(result(formula)).toBe(expected));

test('a chain of 50,000 formulas, each waiting on the next, is computed', () => {
  const sheet: Sheet = { name: 'a', rows: [] };
  for (let row = 1; row <= 50_000; row++)
    putCell(sheet, { row, column: 1, value: null, style: 0, formula: `A${row + 1}+1` });
  expect(calculate({ sheets: [sheet], names: [], tables: [] }, () => true).get(sheet.rows[1]?.[1] as Cell)?.value).toBe(
    50_000,
  );
});

test('copying a formula moves its relative references, and nothing else', () => {
  expect(shifted('LOG10(A1)+$A1&"A1"+Q1!B$2:C3+SUM(A:A)', 1, 1)).toBe('LOG10(B2)+$A2&"A1"+Q1!C$2:D4+SUM(B:B)');
});

test('any text is tokenized without loss, and computed without a crash', () => {
  const piece = fc.constantFrom(
    ...'SUM( IF( INDEX( LEFT( ) ( , : A1 B1:B3 "a" 1 - + & % { } ; ! \' [ ] 표 #N/A'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 10 }), (pieces) => {
      expect(printTokens(tokenize(pieces.join('')))).toBe(pieces.join(''));
      expect(result(pieces.join(''))).not.toBeUndefined();
    }),
    { seed: 7, numRuns: 2000 },
  );
});

import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import type { Bytes } from '../../src/agent/ports/files.ts';
import { type DocumentEdit, inspectDocument } from '../../src/documents/index.ts';
import { grids } from '../../src/documents/xlsx/grids.ts';
import { edited, make, relating, withParts } from './files.ts';
import { workbook } from './untidy-folder.ts';

async function soundly(path: string, bytes: Bytes, change: DocumentEdit) {
  const result = await edited(path, bytes, change);
  for (const name of result.changed)
    if (result.parts[name]?.startsWith('<')) new SaxesParser({ xmlns: true }).write(result.parts[name]).close();
  expect(await inspectDocument(path, result.bytes)).toEqual({ problems: [], uncomputed: [] });
  return { ...result, text: result.text.replaceAll('**', '') };
}

const TABLE = '| 조치 | 기한 |\n|---|---|\n| 확인 | 7일 |';

describe.each(['a.docx', 'a.hwpx'])('a new table in %s', (path) => {
  const OLD = '| a | b |\n|---|---|\n| 1 | 2 |';
  test.each([
    ['첫째', `첫째\n\n${TABLE}\n\n덧붙임`, `첫째\n\n${TABLE}\n\n덧붙임\n\n${OLD}`],
    ['첫째', TABLE, `# 제목\n\n${TABLE}\n\n${OLD}`],
    ['| 1 | 2 |', `| 1 | 2 |\n| 3 | 4 |\n\n${TABLE}`, `${OLD}\n| 3 | 4 |\n\n${TABLE}\n\n끝`],
    [OLD, TABLE, `첫째\n\n${TABLE}\n\n끝`],
    ['', `# 별첨\n\n${TABLE}`, `끝\n\n# 별첨\n\n${TABLE}`],
  ])('%j becomes %j', async (old_string, new_string, expected) => {
    const bytes = await make(path, `# 제목\n\n첫째\n\n${OLD}\n\n끝`);
    expect((await soundly(path, bytes, { old_string, new_string })).text).toContain(expected);
  });
});

test('a tracked table is an insertion, row by row', async () => {
  const change = { old_string: '끝', new_string: `끝\n\n${TABLE}`, track_changes: true };
  const { text, parts } = await soundly('a.docx', await make('a.docx', '끝'), change);
  expect(text).toContain('| {++확인++} | {++7일++} |');
  expect(parts['word/document.xml']?.match(/<w:ins [^>]*\/><\/w:trPr>/g)).toHaveLength(2);
});

describe('a new slide', () => {
  const SLIDE = `# 새 장\n\n${TABLE}\n\nNotes: 메모`;
  const deck = () => make('a.pptx', '---\nfooter: 대외비\n---\n# 가\n\n- 하나\n\n# 나\n\n- 둘');

  test.each([
    ['', SLIDE, '가,나,새 장'],
    ['- 하나', `- 하나\n\n<!-- Slide 2 -->\n${SLIDE}`, '가,새 장,나'],
    ['<!-- Slide 1 -->', `<!-- Slide 1 -->\n${SLIDE}`, '가,새 장,나'],
    ['# 가', `${SLIDE}\n\n# 가`, '새 장,가,나'],
  ])('stands where %j puts it, and no other slide changes', async (old_string, new_string, order) => {
    const { text, changed } = await soundly('a.pptx', await deck(), { old_string, new_string });
    expect(text.match(/(?<=^# ).*/gm)?.join()).toBe(order);
    expect(text).toContain(`${TABLE}\n\n대외비\n\n[Notes] 메모`);
    expect(changed.filter((name) => /slides\/slide/.test(name))).toEqual(['ppt/slides/slide3.xml']);
  });

  test('joins the section of the one before it, and is where a table must go', async () => {
    const section =
      '<p:extLst><p:ext uri="u"><s:sectionLst xmlns:s="s"><s:section><s:sldIdLst><s:sldId id="257"/></s:sldIdLst></s:section></s:sectionLst></p:ext></p:extLst>';
    const bytes = withParts(await deck(), {
      'ppt/presentation.xml': (xml) => xml.replace('</p:presentation>', `${section}$&`),
    });
    const { parts } = await soundly('a.pptx', bytes, { new_string: SLIDE });
    expect(parts['ppt/presentation.xml']).toContain('<s:sldId id="257"/><s:sldId id="258"/>');
    await expect(edited('a.pptx', bytes, { old_string: '둘', new_string: `둘\n\n${TABLE}` })).rejects.toThrow(
      'on a new slide',
    );
  });
});

test('a new sheet computes from the others, in a workbook that is not ours, and leaves their parts alone', async () => {
  const bytes = workbook({
    매출: [
      ['부서', '금액'],
      ['영업', 1500],
    ],
  });
  const new_string = '# 요약\n\n| 항목 | 값 |\n|-|-|\n| 전체 금액 | `=SUM(매출!B:B)` #,##0 |\n\n```chart\n```';
  const { text, changed } = await soundly('a.xlsx', bytes, { new_string });
  expect(text).toMatch(/# 요약.*→ 1,500.*\[Chart\]/s);
  expect(changed).not.toContain('xl/worksheets/sheet1.xml');
  await expect(edited('a.xlsx', bytes, { new_string: `# 매출\n${TABLE}` })).rejects.toThrow('has a sheet 매출 already');
});

describe('inserted rows', () => {
  const SHEET = 'xl/worksheets/sheet1.xml';
  const LEDGER = `# 매출
| 품목 | 수량 | 금액 | 누적 |
|-|-|-|-|
| 가 | 1 | \`=B2*10\` | \`=SUM(C$2:C2)\` |
| 나 | 2 | \`=B3*10\` | \`=SUM(C$2:C3)\` |
| 합계 | \`=SUM(B2:B3)\` | \`=SUM(C2:C3)\` | |

\`\`\`chart
\`\`\`

# 요약
| 전체 | 최대 |
|-|-|
| \`=매출!C4\` | \`=MAX(매출!$C$2:$C$3)\` |`;
  const [SECOND, TOTAL] = ['| 3 | 나 | 2 |', '| 합계 | `=SUM(B2:B3)` → 3 |'];

  test.each([
    { cell: '매출', new_string: '| 다 | 4 |' },
    { old_string: SECOND, new_string: `${SECOND}\n| 4 | 다 | 4 |` },
    { old_string: `| 4 ${TOTAL}`, new_string: `| 4 | 다 | 4 |\n| 5 ${TOTAL.replace('→ 3', '→ 7')}` },
  ])('%j goes above the total, which counts it, as do other sheets and the chart', async (change) => {
    const { text, parts } = await soundly('a.xlsx', await make('a.xlsx', LEDGER), change);
    expect(text).toContain(
      '`=SUM(C$2:C3)` → 30 |\n| 4 | 다 | 4 | `=B4*10` → 40 | `=SUM(C$2:C4)` → 70 |\n| 5 | 합계 | `=SUM(B2:B4)` → 7 | `=SUM(C2:C4)` → 70 |',
    );
    expect(text).toContain('`=매출!C5` → 70 | `=MAX(매출!$C$2:$C$4)` → 40');
    expect(parts['xl/charts/chart1.xml']).toContain('$B$2:$B$4');
  });

  test('a running balance goes through a new second row, and a total that names its cells is said to miss it', async () => {
    const rows = '| 가 | 1 | `=B2` |\n| 나 | 2 | `=C2+B3` |\n| 다 | 3 | `=C3+B4` |\n| 합계 | `=B2+B3+B4` |';
    const bytes = await make('a.xlsx', `| a | b | c |\n|-|-|-|\n${rows}`);
    const { text } = await soundly('a.xlsx', bytes, {
      old_string: '| 2 | 가 |',
      new_string: '| 2 | 가 |\n| 3 | 새 | 10 |',
    });
    expect(text).toMatch(/`=C2\+B3` → 11.*`=C3\+B4` → 13.*`=C4\+B5` → 16/s);
    expect((await edited('a.xlsx', bytes, { new_string: '| 라 | 4 |' })).summary).toContain(
      'not counted by the total in B6',
    );
  });

  test('merges, rules, tables, comments, names and shared formulas follow', async () => {
    const bytes = withParts(
      await make('a.xlsx', `| a | b | c |\n|-|-|-|\n| 1 | | \`=A2\` |\n| 2 | | \`=A3\` |\n\n[Merged] A2:B2, A3:B3`),
      {
        [SHEET]: (xml) =>
          xml
            .replace('<f>A2</f>', '<f t="shared" ref="C2:C3" si="0">A2</f>')
            .replace('<f>A3</f>', '<f t="shared" si="0"/>')
            .replace(
              '</mergeCells>',
              '$&<conditionalFormatting sqref="A2:A3 C3"><cfRule><formula>A2&gt;$C$3</formula></cfRule></conditionalFormatting>',
            ),
        'xl/workbook.xml': (xml) =>
          xml.replace('</definedNames>', '<definedName name="끝">Sheet1!$A$3</definedName>$&'),
        'xl/worksheets/_rels/sheet1.xml.rels': relating({ c: ['comments', '../c.xml'], t: ['table', '../t.xml'] }),
        'xl/c.xml': '<comments><comment ref="A3"><text><t>둘</t></text></comment></comments>',
        'xl/t.xml': '<table ref="A1:C3"><autoFilter ref="A1:C3"/></table>',
      },
    );
    const { text, parts } = await soundly('a.xlsx', bytes, {
      old_string: '| 2 | 1 |',
      new_string: '| 2 | 1 |\n| 3 | 5 |',
    });
    expect(text).toMatch(/`=A3` → 5.*`=A4` → 2.*A3:B3, A2:B2, A4:B4.*Comment on A4.*끝: `=Sheet1!\$A\$4`/s);
    expect(parts[SHEET]).toContain('sqref="A2:A4 C4"><cfRule><formula>A2&gt;$C$4<');
    expect(parts['xl/t.xml']).toBe('<table ref="A1:C4"><autoFilter ref="A1:C4"/></table>');
  });

  test('wherever a row goes among groups, their subtotals, the total and a running balance are right', async () => {
    const groups = fc.array(fc.array(fc.integer({ min: 1, max: 99 }), { minLength: 2, maxLength: 3 }), {
      minLength: 1,
      maxLength: 3,
    });
    await fc.assert(
      fc.asyncProperty(groups, fc.nat(), async (amounts, choice) => {
        const rows: string[] = [];
        const subtotals: number[] = [];
        for (const group of amounts) {
          const top = rows.length + 2;
          for (const [at, amount] of group.entries())
            rows.push(`항목${top + at} | ${amount} | \`=SUM(B$${top}:B${top + at})\``);
          subtotals.push(rows.push(`소계 | \`=SUM(B${top}:B${rows.length + 1})\``) + 1);
        }
        const total = `합계 | \`=${subtotals.map((row) => `B${row}`).join('+')}\``;
        const bytes = await make('a.xlsx', `| a | b | c |\n|-|-|-|\n| ${[...rows, total].join(' |\n| ')} |`);
        const at = 2 + (choice % rows.length);
        const label = rows[at - 2]?.split(' ')[0];
        const change = {
          old_string: `| ${at} | ${label} |`,
          new_string: `| ${at} | 새 항목 | 1000 |\n| ${at + 1} | ${label} |`,
        };
        const [sheet] = await grids((await soundly('a.xlsx', bytes, change)).bytes);
        let [running, all] = [0, 0];
        for (const [name, amount, balance] of sheet?.rows.slice(1, -1) ?? []) {
          running += name === '소계' ? 0 : Number(amount);
          expect(name === '소계' ? amount : balance).toBe(running);
          if (name === '소계') [running, all] = [0, all + running];
        }
        expect([all, sheet?.rows.at(-1)?.[1]]).toEqual(Array(2).fill(1000 + amounts.flat().reduce((a, b) => a + b)));
      }),
      { seed: 7, numRuns: 20 },
    );
  });
});

import { expect, it } from 'vitest';
import { hwpFile } from '../documents/hwp-file.ts';
import { koreanPdfWithoutFont } from '../documents/korean-pdf.ts';
import { workbook } from '../documents/untidy-folder.ts';
import { bash, openApp, read, say, write } from '../driver/index.ts';

it('every format is written and read in the worker, with the font and the character maps that the app serves', async () => {
  const names = ['docx', 'xlsx', 'pptx', 'hwpx', 'pdf'].map((extension) => `보고서.${extension}`);
  const markdown = '# 실적\n\n| 부서 | 금액 |\n|---|---|\n| 영업 | 1200 |\n';
  const script = [
    ...names.map((name) => write(name, markdown)),
    ...names.map(read),
    read('old.pdf'),
    read('old.hwp'),
    read('old.xls'),
    say('Done.'),
  ];
  const app = await openApp({
    files: {
      'old.pdf': koreanPdfWithoutFont(),
      'old.hwp': hwpFile('신청서', [['성명']]),
      'old.xls': workbook({ 매출: [['부서']] }, '', 'biff8'),
    },
    script,
  });
  expect(await app.send()).toMatchObject({ verdict: 'verified' });
  expect(app.model.results().slice(names.length)).toEqual([
    ...names.map(() => expect.stringMatching(/영업.*1200/)),
    ...['한글', '| 성명 |', '| 1 | 부서 |'].map((text) => expect.stringContaining(text)),
  ]);
});

it("one script merges the office sample's workbooks and makes a PDF, and the Files panel shows the result", async () => {
  const merge = `
    const documents = require('ax:documents');
    (async () => {
      const rows = [['지점', '매출']];
      for (const name of require('fs').readdirSync('지점별')) {
        const [sheet] = await documents.readSheets('지점별/' + name);
        rows.push([sheet.name, sheet.rows[5][3]]);
      }
      await documents.writeSheets('통합.xlsx', [{ name: '통합', rows }]);
      await documents.write('통합.pdf', await documents.read('통합.xlsx'));
      console.log(await documents.read('통합.pdf'));
    })();`;
  const app = await openApp({ script: [bash(`node <<'END'${merge}\nEND`), say('Done.')] });
  const session = await app.ax.createSession(await app.ax.openSample('sales'));
  expect(await app.ax.send(session, '합쳐 줘')).toMatchObject({ verdict: 'verified' });
  expect(app.model.results()[0]).toMatch(/서울 +178660000/);

  await app.page.evaluate((id) => location.assign(`#/session/${id}`), session);
  await app.page.getByRole('button', { name: 'Files', exact: true }).click();
  await app.page.getByRole('button', { name: '통합.xlsx', exact: true }).last().click();
  await app.page.getByRole('cell', { name: '178660000' }).waitFor();
});

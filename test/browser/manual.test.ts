// The manual's examples about documents, taken from its pages and run in the built app.
import { expect, test } from 'vitest';
import { tokensOf } from '../docs/pages.ts';
import { bash, openApp, read, say, write } from '../driver/index.ts';

const example = (page: string, language: string) =>
  tokensOf(`docs/${page}.md`).find(({ type, lang }) => type === 'code' && lang === language).text;

const sheet = (row: string) => `| 지점 | 금액 |\n|---|---|\n| ${row} |\n`;

test('the examples of documents.md and runtimes.md do what the pages say', async () => {
  const app = await openApp({
    files: { 'tidy.mjs': example('documents', 'js'), 'merge.mjs': example('runtimes', 'js') },
    script: [
      write('양식/보고서.docx', '# 양식'),
      write('실적/서울.xlsx', sheet('강남 | 120')),
      write('reports/a.xlsx', sheet('강남 | 120')),
      write('reports/b.xlsx', sheet('해운대 | 90')),
      write('보고서.docx', example('documents', 'markdown')),
      bash('node tidy.mjs && node merge.mjs'),
      read('보고서.docx'),
      read('merged.xlsx'),
      say('Done.'),
    ],
  });
  await app.send();
  expect((await app.events()).filter(({ result }) => result?.failure)).toEqual([]);
  const [report, merged] = app.model.results().slice(-2);
  expect(report).toMatch(/4분기 실적.*매출.*5,800/s);
  expect(merged).toMatch(/지점.*강남.*해운대/s);
  expect(app.folder.text('서울.csv')).toContain('강남,120');
});

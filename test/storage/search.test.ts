import { expect, test } from 'vitest';
import { deleteLog } from '../../src/db/free-content.ts';
import { sessionSearch } from '../../src/db/search-sessions.ts';
import { freshDatabase, Recording } from '../share/logs.ts';

async function searching() {
  const db = freshDatabase();
  const sales = new Recording().user('3분기 매출을 정리해 주세요'.normalize('NFD')).reply('부가세는 뺐습니다.');
  await sales.store(db, 'sales');
  await new Recording().user('Fix the Parser (v2)').call('Read', { file_path: 'src/lexer.ts' }, '').store(db, 'code');
  const search = sessionSearch(db);
  return { db, sales, search, found: async (query: string) => (await search(query)).map(({ session }) => session) };
}

test('finds a Korean noun under its particle, in either Unicode form, and shows where', async () => {
  const { search } = await searching();
  expect(await search('매출')).toMatchObject([{ session: 'sales', excerpt: ['3분기 ', '매출', '을 정리해 주세요'] }]);
});

test('every word must occur, in any case and any message; signs are plain text', async () => {
  const { found } = await searching();
  const queries = ['매출 부가세', '매출 parser', 'PARSER (v2', 'lexer.ts', '.*', ' '];
  expect(await Promise.all(queries.map(found))).toEqual([['sales'], [], ['code'], ['code'], [], []]);
});

test('follows a session that grows, and one that is deleted', async () => {
  const { db, sales, found } = await searching();
  expect(await found('영업이익')).toEqual([]);
  for (let turn = 0; turn < 600; turn++) sales.reply('…');
  await sales.user('영업이익도').store(db, 'sales');
  expect(await found('영업이익 매출')).toEqual(['sales']);
  await deleteLog(db, 'sales');
  expect(await found('매출')).toEqual([]);
});

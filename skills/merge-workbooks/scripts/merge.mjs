import { args, readAlike, squeeze, sum, writeSheets } from './tables.mjs';

const [out, ...given] = args(2, 'RESULT.xlsx FILE... [--same=OLD=NEW] [--won=COLUMN,...]');
const tables = await readAlike(given);
const [names, kinds] = [new Map(), {}];
// The columns stand in the order that most files have.
const alike = (table) => tables.filter(({ heading }) => squeeze(heading) === squeeze(table.heading)).length;
for (const table of tables.toSorted((one, other) => alike(other) - alike(one)))
  for (const [at, name] of table.heading.entries()) {
    if (!names.has(squeeze(name))) names.set(squeeze(name), name);
    if (table.kinds[at] !== 'text') kinds[names.get(squeeze(name))] ??= table.kinds[at];
  }
const heading = [...names.values()];
const [merged, check, source, count, total] = /[가-힣]/.test(heading.join(''))
  ? ['통합', '파일별 합계', '출처', '행 수', '합계']
  : ['Merged', 'By file', 'Source', 'Rows', 'Total'];

const parts = tables.map((table) => {
  const places = [...names.keys()].map((key) => table.heading.map(squeeze).indexOf(key));
  const lacking = heading.filter((_, at) => places[at] < 0);
  console.log(`${table.name}: ${table.rows.length} rows${lacking.length ? `, lacks ${lacking.join(', ')}` : ''}`);
  return table.rows.map(([, cells]) => [...places.map((at) => cells[at] ?? ''), table.name]);
});
const rows = parts.flat();
const added = heading.flatMap((name, at) => (kinds[name] === 'number' ? at : []));
const sums = (part) => added.map((at) => sum(part.map((row) => row[at]).filter((cell) => typeof cell === 'number')));
const byFile = parts.map((part, at) => [tables[at].name, part.length, ...sums(part)]);

const sheets = {
  [merged]: [[...heading, source], ...rows],
  [check]: [[source, count, ...added.map((at) => heading[at])], ...byFile, [total, rows.length, ...sums(rows)]],
};
await writeSheets(out, sheets, kinds);
console.log(`${out}: ${rows.length} rows`);
for (const [place, amount] of sums(rows).entries()) {
  const at = added[place];
  const others = rows.filter((row) => row[at] !== '' && typeof row[at] !== 'number').length;
  console.log(`Sum of ${heading[at]}: ${amount}${others ? `, less ${others} that are not numbers` : ''}`);
}

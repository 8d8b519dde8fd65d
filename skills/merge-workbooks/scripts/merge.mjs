import { args, readTable, squeeze, sum, writeSheets } from './tables.mjs';

const [out, ...specs] = args(2, 'RESULT.xlsx FILE...');
const tables = [];
// Excel keeps a ~$ file beside each open workbook.
for (const spec of specs) if (!spec.split('/').at(-1).startsWith('~$')) tables.push(await readTable(spec));
const names = new Map();
for (const name of tables.flatMap(({ heading }) => heading))
  if (!names.has(squeeze(name))) names.set(squeeze(name), name);

const rows = tables.flatMap((table) => {
  const places = [...names.keys()].map((key) => table.heading.map(squeeze).indexOf(key));
  const lacking = [...names.values()].filter((_, at) => places[at] < 0);
  console.log(`${table.name}: ${table.rows.length} rows${lacking.length ? `, lacks ${lacking.join(', ')}` : ''}`);
  return table.rows.map(([, cells]) => [...places.map((at) => cells[at] ?? ''), table.name]);
});

await writeSheets(out, { Merged: [[...names.values(), 'Source'], ...rows] });
console.log(`${out}: ${rows.length} rows`);
for (const [at, name] of [...names.values()].entries()) {
  const filled = rows.map((row) => row[at]).filter((cell) => cell !== '');
  const numbers = filled.filter((cell) => typeof cell === 'number');
  const others = filled.length - numbers.length;
  if (numbers.length)
    console.log(`Sum of ${name}: ${sum(numbers)}${others ? `, less ${others} that are not numbers` : ''}`);
}

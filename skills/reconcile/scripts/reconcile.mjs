import { args, readTable, squeeze, sum, text, tidy, writeSheets } from './tables.mjs';

const [out, first, second, ...columns] = args(5, 'RESULT.xlsx A B KEY[=KEY] AMOUNT[=AMOUNT]');
const entries = new Map();
for (const [side, spec] of [first, second].entries()) {
  const table = await readTable(spec);
  const [keyAt, amountAt] = columns.slice(0, 2).map((names) => table.column(names.split('=').at(-side)));
  for (const row of table.rows) {
    const key = text(row[1][keyAt]);
    const id = squeeze(key) || Symbol();
    if (!entries.has(id)) entries.set(id, [key || `${spec}, row ${row[0]}`, Boolean(key), [], []]);
    entries.get(id)[2 + side].push(table.amount(row, amountAt));
  }
}

const rows = [...entries.values()].map(([label, keyed, a, b]) => {
  const gap = tidy(sum(a) - sum(b));
  const status = !keyed ? 'no key' : !b.length ? 'only A' : !a.length ? 'only B' : gap ? 'differs' : 'match';
  return [label, status, sum(a), sum(b), gap, a.length, b.length];
});
rows.sort((one, other) => (one[1] === 'match') - (other[1] === 'match') || Math.abs(other[4]) - Math.abs(one[4]));

await writeSheets(
  out,
  { Result: [['Key', 'Status', 'A', 'B', 'A - B', 'Rows in A', 'Rows in B'], ...rows] },
  { A: 'number', B: 'number', 'A - B': 'number' },
);
const total = (at) => sum(rows.map((row) => row[at]));
console.log(`A: ${total(2)}, B: ${total(3)}, difference: ${total(4)}`);
for (const status of new Set(rows.map((row) => row[1])))
  console.log(`${status}: ${rows.filter((row) => row[1] === status).length}`);

import { args, fail, readTable, sum, text, tidy, writeSheets } from './tables.mjs';

const [out, spec, value, down, across] = args(4, 'RESULT.xlsx FILE VALUE|count ROWS[:month|:year] [COLUMNS]');
const table = await readTable(spec);

function grouping(argument) {
  const [, name, period] = /^(.*?)(?::(month|year))?$/.exec(argument);
  const at = table.column(name);
  return ([line, cells]) => {
    const label = text(cells[at]);
    if (!label || !period) return label || '(blank)';
    const date = /^(\d{4})(?:[-./년] ?(\d\d?)|(\d\d)\d\d$)/.exec(label);
    if (!date) fail(`${spec}, row ${line}: ${name} is not a date: ${label}`);
    return period === 'year' ? date[1] : `${date[1]}-${(date[2] ?? date[3]).padStart(2, '0')}`;
  };
}

const padded = (label) => label.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
const ordered = (labels) => [...labels].sort((one, other) => (padded(one) < padded(other) ? -1 : 1));

const [rowOf, columnOf] = [grouping(down), across ? grouping(across) : () => ''];
const valueAt = value === 'count' ? undefined : table.column(value);
const sums = new Map();
for (const row of table.rows) {
  const [label, column] = [rowOf(row), columnOf(row)];
  const cells = sums.get(label) ?? new Map();
  sums.set(
    label,
    cells.set(column, (cells.get(column) ?? 0) + (valueAt === undefined ? 1 : table.amount(row, valueAt))),
  );
}

const columns = across ? ordered(new Set([...sums.values()].flatMap((cells) => [...cells.keys()]))) : [];
const rows = ordered(sums.keys()).map((label) => {
  const cells = sums.get(label);
  return [label, ...columns.map((column) => tidy(cells.get(column) ?? 0)), sum([...cells.values()])];
});
const totals = [...columns, 'Total'].map((_, at) => sum(rows.map((row) => row[at + 1])));
const [sheet, total] = /[가-힣]/.test(down) ? ['집계', '합계'] : ['Summary', 'Total'];
const kinds = Object.fromEntries([...columns, total].map((name) => [name, 'number']));
await writeSheets(out, { [sheet]: [[down.split(':')[0], ...columns, total], ...rows, [total, ...totals]] }, kinds);
console.log(`${table.rows.length} rows in ${rows.length} groups. Total: ${totals.at(-1)}`);

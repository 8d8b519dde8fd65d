import { args, fail, isTable, readTable, readText, text, writeSheets, writeText } from './tables.mjs';

const [out, spec, ...hidden] = args(2, 'RESULT FILE [COLUMN...]');
// A workbook drops the first 0 of a mobile number that was typed without hyphens.
const SHAPES = {
  'e-mail': [/(?<![\w.+-])[\w.+-]+(@[\w-]+\.[\w.-]+)/g, '***$1'],
  card: [/(?<!\d)(?:\d{4}[- ]?){3}(\d{4})(?!\d)/g, '****-****-****-$1'],
  'resident number': [/(?<!\d)\d\d[01]\d[0-3]\d ?-? ?[1-8]\d{6}(?!\d)/g, '******-*******'],
  phone: [/(?<![\d.])(\+82[- ]?0?\d\d?|02|0[13-7]\d|10(?=\d{8}))[-. )]{0,2}\d{3,4}[-. ]?\d{4}(?!\d)/g, '$1-****-****'],
};
const counts = Object.fromEntries([...Object.keys(SHAPES), 'named columns'].map((kind) => [kind, 0]));

function masked(cell) {
  let content = String(cell);
  for (const [kind, [shape, mask]] of Object.entries(SHAPES)) {
    counts[kind] += content.match(shape)?.length ?? 0;
    content = content.replace(shape, mask);
  }
  return content === String(cell) ? cell : content;
}

function starred(cell) {
  if (text(cell)) counts['named columns']++;
  return text(cell) && '***';
}

if (isTable(spec)) {
  const table = await readTable(spec, true);
  const places = hidden.map(table.column);
  const rows = table.rows.map(([, cells]) => cells.map((cell, at) => (places.includes(at) ? starred : masked)(cell)));
  await writeSheets(out, { Masked: [table.heading.map(masked), ...rows] });
} else {
  const content = readText(spec);
  if (content.includes('\0')) fail(`${spec} is not text. Convert it first.`);
  writeText(out, masked(content));
}
console.log(
  Object.entries(counts)
    .map(([kind, count]) => `${kind}: ${count}`)
    .join(', '),
);

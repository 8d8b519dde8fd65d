import { args, readTable, squeeze, text, writeSheets } from './tables.mjs';

const [out, spec, ...keys] = args(3, 'RESULT.xlsx FILE KEY_COLUMN...');
const { heading, rows, column } = await readTable(spec);
const keyPlaces = keys.map(column);
const [kept, duplicates, doubts] = [new Map(), [], []];

function phone(value) {
  const digits = value.replace(/[ ().-]/g, '').replace(/^\+?820?(?=\d{8})/, '0');
  const service = /^(1[568]\d\d)(\d{4})$/.exec(digits);
  const parts = service ?? /^(02|050\d|0[13-8]\d)(\d{3,4})(\d{4})$/.exec(digits.replace(/^0?/, '0'));
  return parts?.slice(1).join('-');
}

const mail = (value) => /^[^ @]+@[^ @]+\.[^ @]+$/.test(value) && value.toLowerCase();

function cleaned(line, name, raw) {
  const cell = typeof raw === 'string' ? text(raw).normalize().replace(/\s+/g, ' ') : raw;
  const mend = /메일|e-?mail/i.test(name) ? mail : /전화|연락처|휴대|핸드폰|phone|mobile|\btel\b/i.test(name) && phone;
  if (!mend || cell === '') return cell;
  const mended = mend(text(cell));
  if (!mended) doubts.push([line, name, cell, 'not understood']);
  return mended || cell;
}

for (const [line, raw] of rows) {
  const cells = raw.map((cell, at) => cleaned(line, heading[at], cell));
  const parts = keyPlaces.map((at) => squeeze(cells[at]));
  const key = parts.every(Boolean) ? parts.join(' ') : line;
  if (!kept.has(key)) {
    kept.set(key, [line, cells]);
    continue;
  }
  const [firstLine, first] = kept.get(key);
  duplicates.push([line, firstLine, ...cells]);
  for (const [at, cell] of cells.entries()) {
    if (first[at] === '') first[at] = cell;
    else if (cell !== '' && squeeze(cell) !== squeeze(first[at]))
      doubts.push([line, heading[at], cell, `differs from row ${firstLine}`]);
  }
}

await writeSheets(out, {
  List: [heading, ...[...kept.values()].map(([, cells]) => cells)],
  Duplicates: [['Row', 'Same as row', ...heading], ...duplicates],
  'To check': [['Row', 'Column', 'Value', 'Why'], ...doubts],
});
console.log(`Read ${rows.length}, kept ${kept.size}, duplicates ${duplicates.length}, to check ${doubts.length}`);

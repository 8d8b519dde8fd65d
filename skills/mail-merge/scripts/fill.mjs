import { args, fail, readTable, readText, text, withCommas, writeText } from './tables.mjs';

const [directory, templatePath, spec, naming] = args(4, 'DIRECTORY TEMPLATE.md LIST NAME_COLUMN');
const [template, table] = [readText(templatePath), await readTable(spec)];
const nameAt = table.column(naming);

function value(row, name, asAmount) {
  const at = table.column(name);
  if (!text(row[1][at])) fail(`${spec}, row ${row[0]}: ${table.heading[at]} is empty.`);
  if (asAmount) return withCommas(table.amount(row, at));
  // A value is text, not Markdown.
  return text(row[1][at])
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~]/g, '\\$&');
}

const letters = table.rows.map((row) =>
  template.replace(/\{\{([^{}]+?)(:,)?\}\}/g, (_, name, asAmount) => value(row, name, asAmount)),
);
for (const [at, letter] of letters.entries()) {
  const name = [...text(table.rows[at][1][nameAt]).replace(/[\\/:*?"<>|\s]+/g, '_')].slice(0, 50).join('');
  writeText(`${directory}/${String(at + 1).padStart(3, '0')}_${name}.md`, letter);
}
console.log(`Wrote ${letters.length} to ${directory}`);

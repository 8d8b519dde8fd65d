import { args, readText, squeeze } from './tables.mjs';

const CLAUSE =
  /^(제 ?\d+ ?조(?:의 ?\d+)?|(?:Article|ARTICLE|Section|Clause) \d+\.?)(?: ?[([【]([^)\]】]+)[)\]】]| ([^.]{1,60})$|$)(.*)/;

const add = (counts, key, step = 1) => counts.set(key, (counts.get(key) ?? 0) + step).get(key);

/** By title: [number, title, lines]. What stands before the first clause is one too. */
function clauses(path) {
  let lines = [];
  const [found, seen] = [new Map([['', ['', '(preamble)', lines]]]), new Map()];
  for (const raw of readText(path).split('\n')) {
    let line = raw
      .replace(/^#+ |\*\*|^\[Footer\][-\d /]*$/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    const start = CLAUSE.exec(line);
    if (start) {
      const title = start[2] ?? start[3] ?? start[1];
      [line, lines] = [start[4].trim(), []];
      found.set(`${squeeze(title)} ${add(seen, squeeze(title))}`, [start[1], title, lines]);
    }
    if (line) lines.push(line);
  }
  return found;
}

function onlyIn(lines, others, mark) {
  const left = new Map();
  for (const line of others) add(left, line);
  return lines.filter((line) => add(left, line, -1) < 0).map((line) => `${mark} ${line}`);
}

const [older, newer] = args(2, 'OLD.txt NEW.txt').slice(0, 2).map(clauses);
const counts = new Map(['changed', 'added', 'removed', 'renumbered', 'same'].map((kind) => [kind, 0]));
for (const key of new Set([...newer.keys(), ...older.keys()])) {
  const [was, , before] = older.get(key) ?? ['-', '', []];
  const [now, title, after] = newer.get(key) ?? ['-', older.get(key)[1], []];
  let kind = before.join('\n') !== after.join('\n') ? 'changed' : was !== now ? 'renumbered' : 'same';
  if (!older.has(key) || !newer.has(key)) kind = newer.has(key) ? 'added' : 'removed';
  add(counts, kind);
  if (kind === 'same') continue;
  console.log(`${kind}: ${title}${key ? ` [${was} → ${now}]` : ''}`);
  const marked = [...onlyIn(before, after, '-'), ...onlyIn(after, before, '+')];
  if (!marked.length && kind === 'changed') marked.push('(its lines are in another order)');
  for (const line of marked) console.log(`  ${line}`);
}
console.log([...counts].map((pair) => pair.join(' ')).join(', '));

import { args, readText, sum } from './tables.mjs';

const LEVEL = /\b(FATAL|CRITICAL|SEVERE|ERROR|WARN(?:ING)?)\b|(?:\[|level"?[=:] ?"?)(fatal|crit|error|warn(?:ing)?)\b/;
const VARYING = /'[^']*'|\b(?=[a-f-]*\d)[0-9a-f-]{8,}\b|\d+/g;
const SHOWN = 30;

const groups = new Map();
for (const path of args(1, 'LOG...'))
  for (const [at, line] of readText(path).split('\n').entries()) {
    const level = LEVEL.exec(line);
    if (!level) continue;
    const rest = line.slice(level.index + level[0].length).slice(0, 1000);
    const message = rest
      .replace(VARYING, '#')
      .replace(/^[ \]:",-]+/, '')
      .trim()
      .slice(0, 200);
    const [key, place] = [`${(level[1] ?? level[2]).toUpperCase()} ${message}`, `${path}:${at + 1}`];
    const [count, first] = groups.get(key) ?? [0, place];
    groups.set(key, [count + 1, first, place]);
  }

console.log(`${sum([...groups.values()].map(([count]) => count))} lines in ${groups.size} groups`);
const rank = (message) => (/^(FATAL|CRIT)/.test(message) ? 0 : message.startsWith('WARN') ? 2 : 1);
const ranked = [...groups].sort((one, other) => rank(one[0]) - rank(other[0]) || other[1][0] - one[1][0]);
for (const [message, [count, first, last]] of ranked.slice(0, SHOWN))
  console.log(`${count} × ${message} (first ${first}, last ${last})`);

import { args, fail, readText } from './tables.mjs';

const flat = (value, key) =>
  value && typeof value === 'object'
    ? Object.entries(value).flatMap(([name, inner]) => flat(inner, key ? `${key}.${name}` : name))
    : [[key, value]];

function messages(path) {
  const content = readText(path);
  try {
    return new Map(flat(JSON.parse(content), ''));
  } catch {
    fail(`${path} is not JSON.`);
  }
}

function placeholders(message) {
  const found = [...String(message).matchAll(/\{\s*(\w+)\s*[,}]|(%(?:\d\$)?[sdf])/g)];
  return [...new Set(found.map(([, name, code]) => name ?? code))].sort().join(' ') || 'none';
}

function problem(key, other) {
  if (!other.has(key) || !base.has(key)) return base.has(key) ? 'missing' : 'extra';
  if ((other.get(key) ?? '') === '' && (base.get(key) ?? '') !== '') return 'empty';
  const [wanted, found] = [base.get(key), other.get(key)].map(placeholders);
  return wanted !== found && `has placeholders ${found}, not ${wanted}`;
}

const [basePath, ...paths] = args(2, 'BASE.json OTHER.json...');
const base = messages(basePath);
let count = 0;
for (const path of paths) {
  const other = messages(path);
  for (const key of [...new Set([...base.keys(), ...other.keys()])].sort()) {
    const found = problem(key, other);
    if (!found) continue;
    count++;
    console.log(`${path}: ${key}: ${found}`);
  }
}
console.log(`${count} problems`);
process.exitCode = count ? 1 : 0;

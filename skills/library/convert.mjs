// Converts between Markdown or text and the office formats.
import { read, write } from 'ax:documents';
import fs from 'node:fs';
import { join, parse } from 'node:path';
import { args, fail, readText, writeText } from './tables.mjs';

const [extension, directory, ...paths] = args(3, 'EXTENSION DIRECTORY FILE...');
const isText = (path) => /\.(md|txt)$/i.test(path);
const results = paths.map((path) => join(directory, `${parse(path).name}.${extension}`));
if (new Set([...paths, ...results]).size < paths.length * 2) fail('Two of the files would have the same name.');

fs.mkdirSync(directory, { recursive: true });
for (const [at, path] of paths.entries()) {
  const content = isText(path) ? readText(path) : await read(path);
  await (isText(results[at]) ? writeText : write)(results[at], content);
}
console.log(`Wrote ${results.length} to ${directory}`);

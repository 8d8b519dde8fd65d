// Answers tables.py, so that a table is read and written in one way, whichever language asks.
import fs from 'node:fs';
import { args, readAlike, readTable, sources, writeSheets } from './tables.mjs';

const [path] = args(1, 'MESSAGE.json');
const message = JSON.parse(fs.readFileSync(path, 'utf8'));
for (const source of message.sources) sources.add(source);
const result = await { readAlike, readTable, writeSheets }[message.call](...message.given);
fs.writeFileSync(path, JSON.stringify({ result, sources: [...sources] }));

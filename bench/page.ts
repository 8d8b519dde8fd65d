// Writes docs/performance.md and its chart from the rows that each benchmark last reported.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { browserPath } from '../test/driver/browser.ts';
import { isMet, reported } from './driver/report.ts';
import { versionOf } from './driver/tools.ts';
import { chartOf } from './page/chart.ts';
import { SECTIONS } from './page/sections.ts';
import { tableOf } from './page/table.ts';
import { PROGRAMS } from './peers/programs.ts';

const docs = new URL('../docs/', import.meta.url);
const sections = SECTIONS.map((section) => ({ ...section, rows: reported(section.bench) }));
const rows = sections.flatMap((section) => section.rows);
const missed = rows.filter((row) => isMet(row) === false);

const browser = /[A-Z].*? \d+/.exec(execFileSync(browserPath(), ['--version'], { encoding: 'utf8', stdio: 'pipe' }));
const machine = `${cpus().length} cores of an ${cpus()[0]?.model}, with ${Math.round(totalmem() / 2 ** 30)} GiB`;
const peers = PROGRAMS.map((program) => `${program.name} ${versionOf(program.package)}`).join(', ');

const parts = [
  '<!-- `npm run bench` writes this page. Its words are in bench/page/. -->',
  '# Performance',
  `These are the app's own costs, not a model's: every agent here talks to the same scripted model on loopback. Of ${rows.filter(({ goal }) => goal).length} goals, ${missed.length ? `[${missed.length} are not met](#goals-not-met)` : 'all are met'}.`,
  '![How many times less time, or how many times fewer tokens, AX Copilot needs than each peer or native program](images/performance.svg)',
  '## Method',
  `Measured in ${browser} and Node ${process.versions.node} on ${machine}, beside ${peers}. The built app works in a real folder with durable writes, the session is on screen, and nothing that is timed has a DevTools client attached. The sides of a row take turns in one run.`,
  "A figure is a median, with the first and third quartiles in brackets. A ratio is our median over the other's, so 0.5 is twice as fast; its brackets set our first quartile against the other's third, and the reverse. [Development](development.md#benchmarks) says how to run this.",
  ...(missed.length
    ? ['## Goals not met', tableOf(missed), 'The section of each row says what is known of the cause.']
    : []),
  ...sections.flatMap(({ bench, title, method, notes = [], rows }) => [
    `## ${title}`,
    `\`npm run bench -- ${bench}\`. ${method}`,
    tableOf(rows),
    ...notes,
  ]),
];

writeFileSync(new URL('performance.md', docs), `${parts.join('\n\n')}\n`);
const charted = sections.flatMap(({ charted, rows }) => (charted ? rows : []));
writeFileSync(new URL('images/performance.svg', docs), chartOf(charted));
console.log(`Wrote docs/performance.md: ${rows.length} rows, ${missed.length} of them short of their goal.`);

// How long a typed character takes to be painted: in an empty session, and in a long one while a reply streams.
import { setTimeout as sleep } from 'node:timers/promises';
import { call, type Reply, say } from '../test/driver/replies.ts';
import { withPlainApp } from './driver/plain-app.ts';
import { median, percentile } from './driver/statistics.ts';

const MESSAGES = Number(process.argv[2] ?? 2000);
const CHUNKS_PER_SECOND = 100;

const passage = (index: number) =>
  `Step ${index} **changes** \`sum\`:\n\n\`\`\`js\nexport const sum${index} = (a, b) => a + b * ${index};\n\`\`\`\n\n`;

let streaming = true;
async function* endless() {
  for (let index = 0; streaming; index++)
    for (const chunk of passage(index).match(/.{1,6}/gs) ?? []) yield sleep(1000 / CHUNKS_PER_SECOND, chunk);
}

/** Runs in the page. Each time is from the moment that the key was due until its frame has been drawn. */
async function type(): Promise<number[]> {
  while (!document.querySelector('textarea')) await new Promise(requestAnimationFrame);
  const times = [];
  for (let key = 0; key < 150; key++) {
    const pause = 40 + (key % 17);
    const due = performance.now() + pause;
    await new Promise((resolve) => setTimeout(resolve, pause));
    document.querySelector('textarea')?.focus();
    if (!document.execCommand('insertText', false, '가')) throw new Error('The prompt box took no text.');
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - due);
  }
  return times;
}

// Each step is two messages: the reply and the call's result.
const step = (index: number): Reply => ({ ...call('Glob', { pattern: `${index}.*` }), text: passage(index) });
const steps = Array.from({ length: MESSAGES / 2 }, (_, index) => step(index));
const script = [...steps, say('Done.'), { stream: endless() }];

await withPlainApp({ script, contextTokens: 10_000_000 }, async (app) => {
  const empty = await app.evaluate(type);
  await app.newSession();
  await app.send();
  const running = app.send('Go on.');
  await app.model.asked(script.length);
  const busy = await app.evaluate(type);
  streaming = false;
  await running;
  const row = (times: number[]) => ({
    'median ms': Math.round(median(times)),
    'p95 ms': Math.round(percentile(times, 0.95)),
  });
  console.table({ 'empty session': row(empty), [`${MESSAGES} messages, streaming`]: row(busy) });
});

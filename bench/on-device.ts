// A real model in the tab that `npm start` served, with the network cut, on the code sample's first suggested prompt:
// half of the tries in English, half in Korean. The model stays loaded and keeps its cache from try to try.
//   npm run bench -- on-device <model.gguf> [--tries 10] [--requests 6] [--log tries.jsonl]
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { samplePrompts } from '../src/ui/home/sample-prompts.ts';
import { App } from '../test/driver/app.ts';
import { killGroup } from '../test/driver/browser.ts';
import { addressIn, freePort, ROOT } from '../test/driver/command.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    tries: { type: 'string', default: '10' },
    /** A try that wants more is stopped, and counts as not verified. */
    requests: { type: 'string', default: '6' },
    log: { type: 'string' },
  },
});
const [file] = positionals;
if (!file) throw new Error('Give the path of a GGUF file.');
const tries = Number(values.tries);

const server = spawn('npm', ['start', '--', '--port', String(await freePort())], {
  cwd: ROOT,
  detached: true,
  stdio: ['ignore', 'pipe', 'inherit'],
});
const stopServer = () => server.pid && killGroup(server.pid);
const url = await addressIn(server.stdout);
const app = await App.create({ firstRun: true });

/** As a user does it, through the screen. Returns once the app has stored all of its parts. */
async function setUp(path: string) {
  const { page } = app;
  page.setDefaultTimeout(0);
  await page.goto(`${url}#/settings/models`);
  await page.getByRole('button', { name: 'Use this device' }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Use a GGUF file…' }).click();
  await (await chooser).setFiles(path);
  await page.getByRole('article').or(page.getByRole('alert')).waitFor();
  if (await page.getByRole('alert').count()) throw new Error(await page.getByRole('alert').innerText());
  console.log('The model is stored, and has loaded.');
  // The storage page looks once each time that it is opened.
  do {
    await page.goto(`${url}#/settings/models`);
    await page.getByRole('article').waitFor();
    await page.goto(`${url}#/storage`);
    await page.waitForTimeout(3000);
  } while (!(await page.getByText('Everything is available offline.').count()));
}

async function cutTheNetwork() {
  await app.page.context().close();
  stopServer();
  await app.start({ url });
  await app.page.context().setOffline(true);
}

/** On a shared machine this says more than the clock does. */
async function processorSeconds() {
  const devTools = await app.page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await devTools?.send('SystemInfo.getProcessInfo')) ?? {};
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

const repliesSoFar = async () => (await app.events()).filter((event) => event.type === 'model-replied');

/** The session is on screen, in the default mode, and each change that it asks for is allowed. */
async function play(prompt: string) {
  app.workspace = await app.ax.openSample('invoice');
  app.session = await app.ax.createSession(app.workspace);
  await app.page.goto(`${url}#/session/${app.session}`);
  const [started, spent] = [performance.now(), await processorSeconds()];
  const watch = setInterval(async () => {
    if ((await repliesSoFar()).length > Number(values.requests)) await app.ax.cancel(app.session);
  }, 5000);
  let halt = await app.send(prompt);
  while (halt.state === 'waiting') halt = await app.answer(true);
  clearInterval(watch);
  const replies = await repliesSoFar();
  return {
    verdict: halt.verdict,
    requests: replies.length,
    calls: replies.flatMap(({ calls }) => calls.map(({ name }) => name)).join(' '),
    seconds: Math.round((performance.now() - started) / 1000),
    'processor seconds': Math.round((await processorSeconds()) - spent),
  };
}

try {
  await app.start({ url });
  await setUp(file);
  await cutTheNetwork();
  console.log('The network is cut.');
  const results = [];
  for (let index = 0; index < tries; index++) {
    const language = index < tries / 2 ? 'en' : 'ko';
    const result = { language, ...(await play(samplePrompts[language].invoice[0])) };
    results.push(result);
    console.log(JSON.stringify(result));
    const { engine } = await app.ax.deviceStatus();
    if (values.log)
      appendFileSync(values.log, `${JSON.stringify({ ...result, engine, events: await app.events() })}\n`);
  }
  const { engine, stored } = await app.ax.deviceStatus();
  console.table(results);
  console.log(
    `${results.filter(({ verdict }) => verdict === 'verified').length} of ${tries} verified, with ${stored[0]?.name}.`,
  );
  if (engine) {
    const rate = ({ tokens, ms }: typeof engine.read) => `${((1000 * tokens) / ms).toPrecision(2)} tokens a second`;
    const where = engine.gpu ? 'GPU' : `CPU, ${engine.threads} thread(s)`;
    console.log(`${where}: reads ${rate(engine.read)}, writes ${rate(engine.written)}.`);
  }
} finally {
  stopServer();
  await app.close();
}

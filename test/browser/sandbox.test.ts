import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { bash, call, openApp, say } from '../driver/index.ts';

const done = say('Done.');

test('a script reaches no server, not even the app’s own, and no storage', async () => {
  let connections = 0;
  const server = createServer((_, response) => response.end()).on('connection', () => connections++);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const app = await openApp();
  const urls = [`http://127.0.0.1:${(server.address() as AddressInfo).port}/probe`, `${app.host.url}probe`];
  // The worker's own functions, whatever the Node runtime has put in front of them.
  const probe = `
    const scope = Function('return this')();
    const native = (name) => { for (let at = Object.getPrototypeOf(scope); at; at = Object.getPrototypeOf(at))
      if (Object.hasOwn(at, name)) return Reflect.get(at, name, scope); };
    const tries = { indexedDB: () => native('indexedDB').databases(), files: () => native('navigator').storage.getDirectory() };
    for (const url of ${JSON.stringify(urls)}) {
      tries['fetch ' + url] = () => native('fetch').call(scope, url, { mode: 'no-cors' });
      tries['script ' + url] = () => native('importScripts').call(scope, url);
    }
    setInterval(() => {}, 1000);
    for (const [name, attempt] of Object.entries(tries))
      await (async () => attempt())().then(() => console.log('REACHED', name), (error) => console.log('refused', name, error.name));
    console.log('origin', native('origin'), typeof native('fetch'), typeof native('importScripts'));
    process.exit(0);`;
  app.folder.put('probe.mjs', probe);
  app.model.script = [bash('node probe.mjs'), done];
  await app.send();
  const [result = ''] = app.model.results();
  expect(result).toContain('origin null function function');
  expect(result.match(/^refused/gm)).toHaveLength(6);
  expect([connections, app.host.asked.filter((path) => path.includes('probe'))]).toEqual([0, []]);
});

test('a time-out and Stop each end a busy loop, change nothing, and leave the sandbox usable', async () => {
  const busy = (loop: string) => `echo half > a.txt; ${loop}`;
  const timed = call('Bash', { command: busy(`node -e "console.log('so far'); for(;;);"`), timeout: 5000 });
  const app = await openApp({
    script: [bash('node -p 1'), timed, bash(busy('while :; do :; done')), bash('node -p 6*7'), done],
  });
  const running = app.send();
  await expect.poll(async () => (await app.events()).filter(({ type }) => type === 'model-replied')).toHaveLength(3);
  await app.ax.cancel(app.session);
  expect(await running).toMatchObject({ verdict: 'cancelled' });
  await app.send('Go on.');
  const results = app.model.results();
  expect([results[1], results.at(-1), app.folder.has('a.txt')]).toEqual([
    expect.stringMatching(/so far\nTimed out/),
    '42',
    false,
  ]);
});

test('git, checksums and gzip work on a real folder', async () => {
  const script = 'git add . && git commit -qm 처음 && git ls-files -s && gzip -c 가.txt | gunzip | sha1sum';
  const app = await openApp({ files: { '가.txt': 'a\n' }, script: [bash(script), bash('git status -sb'), done] });
  app.folder.put('.git/HEAD', 'ref: refs/heads/main\n');
  await app.send();
  expect(app.model.results()).toEqual([
    '100644 78981922613b2afb6025042ff6bd878ac1994e85 0\t가.txt\n3f786850e387550fdab836ed7e6dc881de23001b  -',
    '## main',
  ]);
});

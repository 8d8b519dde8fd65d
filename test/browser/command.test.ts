import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, runCommand, startCommand } from '../driver/command.ts';
import { diskFolder, type Files } from '../driver/disk.ts';

function scratch(files: Files = {}) {
  const folder = diskFolder(mkdtempSync(join(tmpdir(), 'ax-')), files);
  onTestFinished(() => rmSync(folder.path, { recursive: true }));
  return { ...folder, at: (name: string) => join(folder.path, name) };
}

test('it serves the app and the policy as it stands, under this computer’s names alone', async () => {
  const folder = scratch({ '정책.json': '{"sharing": false}' });
  const port = `${await freePort()}`;
  const address = await startCommand(['--port', port, '--policy', folder.at('정책.json')]);
  const text = async (path: string) => (await fetch(address + path)).text();
  expect(await text('')).toContain('<title>AX Copilot</title>');
  expect(await text('policy.json')).toBe('{"sharing": false}');
  folder.put('정책.json', '{"python": false}');
  expect(await text('policy.json')).toBe('{"python": false}');
  rmSync(folder.at('정책.json'));
  for (const path of ['policy.json', 'assets/gone.js']) expect((await fetch(address + path)).status).toBe(404);

  const [foreign] = await once(get(address, { headers: { host: `site.example:${port}` } }), 'response');
  expect(foreign.resume().statusCode).toBe(403);
  await expect(runCommand('--port', port)).rejects.toThrow(`Port ${port} is in use`);
});

test('a copy is updated in place, and keeps its policy and the files that open tabs still use', async () => {
  const folder = scratch({ 'mine.json': '{"sharing": false}' });
  await runCommand('copy', folder.at('www/ax'), '--policy', folder.at('mine.json'));
  folder.put('www/ax/assets/older.js', '');
  folder.put('www/ax/index.html', 'older');
  expect((await runCommand('copy', folder.at('www/ax'))).stdout).toContain('as it was');
  expect(folder.text('www/ax/policy.json')).toBe('{"sharing": false}');
  expect(folder.text('www/ax/index.html')).toContain('AX Copilot');
  expect(['assets/older.js', 'sandbox/shell.js', 'sw.js'].filter((path) => !folder.has(`www/ax/${path}`))).toEqual([]);
});

test('another site, or a policy that would stop runs, leaves the folder untouched', async () => {
  const folder = scratch({ 'index.html': 'theirs', 'typo.json': '{"sharring": false}' });
  await expect(runCommand('copy', folder.path)).rejects.toThrow('holds another site');
  await expect(runCommand('copy', scratch({ 'index.php': '' }).path)).rejects.toThrow('holds another site');
  await expect(runCommand('copy', folder.at('ax'), '--policy', folder.at('typo.json'))).rejects.toThrow('"sharring"');
  expect([folder.text('index.html'), folder.has('sw.js'), folder.has('ax')]).toEqual(['theirs', false, false]);
});

test('check reads a policy as Notepad saves it, and names a model that its own list shuts out', async () => {
  const models = [{ id: '사내', api: 'openai-chat', baseUrl: 'https://llm.example/v1', name: 'a' }];
  const folder = scratch({
    'notepad.json': Buffer.from(`\ufeff// 주석\r\n${JSON.stringify({ models })}`, 'utf16le'),
    'shut.json': JSON.stringify({ models, allowedOrigins: ['https://other.example'] }),
  });
  expect((await runCommand('check', folder.at('notepad.json'))).stdout).toContain('is a valid policy');
  await expect(runCommand('check', folder.at('shut.json'))).rejects.toThrow('https://llm.example is not among');
  await expect(runCommand('check', folder.at('missing.json'))).rejects.toThrow('no such file');
});

test.for([
  [['--port', '80a'], 'must be a number'],
  [['--prot', '1'], 'Unknown option'],
  [['copy'], 'ax-copilot copy FOLDER'],
  [['policy.json'], '[--policy FILE]'],
] as const)('%j is refused', async ([args, message]) => {
  await expect(runCommand(...args)).rejects.toThrow(message);
});

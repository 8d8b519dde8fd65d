// The real sandbox scripts, with Node's threads in place of the frame's workers. It isolates nothing.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type MessagePort as ThreadPort, Worker } from 'node:worker_threads';
import { afterAll } from 'vitest';
import { runtimeAsset } from '../../scripts/runtime-assets.ts';
import { sandboxScript } from '../../scripts/sandbox-scripts.ts';
import type { LayerOptions } from '../../src/agent/ports/files.ts';
import type { ShellRequest } from '../../src/agent/ports/sandbox.ts';
import { createSandbox } from '../../src/sandbox/client.ts';
import { memoryFolder } from '../workspace/memory-folder.ts';
import type { Files } from '../workspace/memory-handle.ts';

const BOOT = `
  const { script, port } = require('node:worker_threads').workerData;
  const events = new EventTarget();
  const tell = (type, detail) => events.dispatchEvent(Object.assign(new Event(type), detail));
  process.on('unhandledRejection', (reason) => tell('unhandledrejection', { reason }));
  process.on('uncaughtException', (error) => tell('error', { error }));
  for (const name of ['addEventListener', 'removeEventListener']) globalThis[name] = events[name].bind(events);
  globalThis.self = globalThis;
  Promise.withResolvers ??= () => { const r = {}; r.promise = new Promise((resolve, reject) => Object.assign(r, { resolve, reject })); return r; };
  for (const name of ['require', 'module', 'exports', '__filename', '__dirname']) delete globalThis[name];
  (0, eval)(script);
  self.onmessage({ ports: [port] });
`;

export async function threadSandbox() {
  const threads = new Map<number, Worker>();
  const server = createServer(async ({ url = '' }, response) =>
    response.end(await (sandboxScript(url.slice(1)) ?? runtimeAsset(url.slice(1)))),
  );
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port1, port2: control } = new MessageChannel();
  control.onmessage = ({ data: { type, id, script }, ports }) => {
    const port = ports[0] as unknown as ThreadPort;
    if (type === 'start')
      threads.set(id, new Worker(BOOT, { eval: true, workerData: { script, port }, transferList: [port] }));
    else if (type === 'end') {
      void threads.get(id)?.terminate();
      threads.delete(id);
    } else control.postMessage(null);
  };
  afterAll(async () => {
    control.close();
    server.close();
    await Promise.all([...threads.values()].map((thread) => thread.terminate()));
  });
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const sandbox = createSandbox({ baseUrl, openSandbox: async () => port1 });

  /** A folder in memory. Each `run` has a layer of its own, whose changes are then applied. */
  function project(files: Files = {}, rules: Partial<LayerOptions> = {}) {
    const { disk, folder, blobs, layer: openLayer } = memoryFolder(files);
    async function run(command: string, request: Partial<ShellRequest> = {}) {
      const layer = request.layer ?? openLayer({ rulesKey: 'rules', ...rules });
      const { signal } = new AbortController();
      const result = await sandbox.run({ command, timeoutMs: 100_000, signal, python: true, ...request, layer });
      const changes = await layer.changes();
      await folder.apply(changes, blobs, { recovering: false });
      const directories = changes.filter(({ after }) => after === 'directory').map(({ path }) => path);
      return { ...result, changed: changes.map(({ path }) => path), directories };
    }
    return { disk, run, layer: openLayer };
  }
  return { sandbox, project, threads };
}

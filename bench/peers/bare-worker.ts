import { readFileSync } from 'node:fs';
import type { PlainApp } from '../driver/plain-app.ts';
import type { Contestant } from './contestant.ts';

/** The floor under a step: a worker that only asks, touches the file at each of `paths`, and commits durably. */
export function bareWorker(app: PlainApp, kind: string, paths: string[]): Contestant {
  app.host.files.set('bench/bare-worker.js', readFileSync(new URL('bare-worker.js', import.meta.url), 'utf8'));
  const job = { url: `${app.model.baseUrl}/chat/completions`, workspace: app.workspace, kind, paths };
  const work = (given: typeof job) =>
    new Promise<boolean>((resolve) => {
      const worker = new Worker('bench/bare-worker.js');
      worker.onmessage = () => {
        worker.terminate();
        resolve(true);
      };
      worker.postMessage(given);
    });
  return {
    name: 'a bare worker',
    model: app.model,
    translate: (call) => call,
    kill: () => app.kill(),
    start: async () => ({ since: performance.now(), ended: app.evaluate(work, job) }),
  };
}

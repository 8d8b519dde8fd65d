// The page's end of the bridge to the worker.
import { expose, transfer, wrap } from 'comlink';
import { openRelay } from '../network/frame.ts';
import { openSandbox } from '../sandbox/frame.ts';
import type { Api } from './api.ts';
import workerScript from './main.ts?worker&url';
import type { Notice } from './notice.ts';
import type { Page, Start } from './services.ts';

const handOver = (port: MessagePort) => transfer(port, [port]);
const page: Page = {
  openRelay: (origins) => openRelay(origins).then(handOver),
  openSandbox: () => openSandbox().then(handOver),
};

const [api, services, notices] = [new MessageChannel(), new MessageChannel(), new MessageChannel()];
const listeners = new Set<(notice: Notice) => void>();

/** Resolves once the worker answers. Rejects if its script cannot be loaded. */
function startWorker(): Promise<void> {
  // From a blob, so that it inherits the page's content policy. One loaded from an address would escape it.
  // The import is dynamic because only then does the browser keep its compiled code for the next start.
  const source = `const loading = import(${JSON.stringify(new URL(workerScript, import.meta.url).href)});
onmessage = ({ data }) => loading.then(() => startAgent(data)).catch(reportError);`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), {
    type: 'module',
    name: 'agent',
  });
  const start: Start = {
    baseUrl: new URL('.', document.baseURI).href,
    apiPort: api.port2,
    pagePort: services.port2,
    noticePort: notices.port2,
    lifeLock: `ax-worker:${crypto.randomUUID()}`,
  };
  worker.postMessage(start, [api.port2, services.port2, notices.port2]);
  expose(page, services.port1);
  notices.port1.onmessage = ({ data }: MessageEvent<Notice[]>) => {
    for (const notice of data) for (const listener of listeners) listener(notice);
  };
  return new Promise((resolve, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.onmessage = () => {
      resolve();
      // A worker dies without a word, and its lock passes on. The log holds everything, so a reload loses nothing.
      void navigator.locks.request(start.lifeLock, () => location.reload());
    };
  });
}

// Elsewhere the browser withholds locks, hashing and folders, and the screen says so.
export const started = isSecureContext ? startWorker() : undefined;

export const ax = wrap<Api>(api.port1) as unknown as Api;

export function onNotice(listener: (notice: Notice) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

Object.assign(window, { ax });

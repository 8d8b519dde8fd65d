import { isNameablePattern } from '../agent/settings/origins.ts';
import relayScript from './relay-worker.ts?worker&url';

const CANNOT_START = 'The network relay did not start. Reload the page; if that does not help, ask the administrator';

/** The frame has an address of its own, since one made by `srcdoc` would inherit the page's `connect-src 'self'`. */
async function loadFrame(frame: HTMLIFrameElement): Promise<typeof globalThis> {
  frame.hidden = true;
  frame.src = new URL('relay.html', document.baseURI).href;
  await new Promise((resolve) => {
    frame.addEventListener('load', resolve, { once: true });
    document.body.append(frame);
  });
  if (!frame.contentDocument?.getElementById('relay'))
    throw new Error(`${CANNOT_START} to serve relay.html and to let the app frame it.`);
  return frame.contentWindow as unknown as typeof globalThis;
}

/** A worker made from a blob inherits its frame's content policy, which one loaded from an address would escape. */
async function startWorker(view: typeof globalThis, port: MessagePort): Promise<Worker> {
  // Firefox sends a static import past the service worker, so that it fails offline.
  const source = `import(${JSON.stringify(new URL(relayScript, import.meta.url).href)}).catch(reportError);`;
  const address = view.URL.createObjectURL(new view.Blob([source], { type: 'text/javascript' }));
  const worker = new view.Worker(address, { type: 'module', name: 'relay' });
  await new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = () => reject(new Error(`${CANNOT_START} whether all of the app’s files are served.`));
  });
  worker.postMessage(undefined, [port]);
  return worker;
}

/** A port to a new relay that the browser lets reach these origins and no others; with none, the app's own. */
export async function openRelay(origins: string[]): Promise<MessagePort> {
  const bad = origins.find((origin) => !isNameablePattern(origin));
  if (bad !== undefined) throw new Error(`${JSON.stringify(bad)} is not an origin that a content policy can name.`);
  const frame = document.createElement('iframe');
  try {
    const view = await loadFrame(frame);
    const policy = view.document.createElement('meta');
    policy.httpEquiv = 'Content-Security-Policy';
    policy.content = `connect-src ${origins.join(' ') || "'self'"}`;
    view.document.head.append(policy);
    const { port1, port2 } = new MessageChannel();
    const worker = await startWorker(view, port1);
    worker.onmessage = () => frame.remove();
    return port2;
  } catch (error) {
    frame.remove();
    throw error;
  }
}

import { messageOf } from '../agent/failure.ts';
import type { FromRelay, RelayRequest, ToRelay } from './protocol.ts';

interface Transfer {
  controller: AbortController;
  paused?: Promise<void>;
  resume?: () => void;
}

function send({ url, method, headers, body, probe, follow }: RelayRequest, signal: AbortSignal): Promise<Response> {
  const always = { signal, credentials: 'omit', referrerPolicy: 'no-referrer' } as const;
  // A browser insists on following a `no-cors` request's redirects. So a probe carries nothing, and the frame's
  // content policy stops any hop that would leave the list.
  if (probe) return fetch(url, { ...always, mode: 'no-cors', method: method === 'HEAD' ? method : 'GET' });
  return fetch(url, { ...always, method, headers, body, redirect: follow ? 'follow' : 'manual' });
}

/** Makes the requests that arrive on `port`, and streams their answers back. */
export function serveRelay(port: MessagePort, onClose: () => void): void {
  const transfers = new Map<number, Transfer>();
  const reply = (message: FromRelay) => port.postMessage(message);

  async function carry(id: number, request: RelayRequest): Promise<void> {
    const transfer: Transfer = { controller: new AbortController() };
    transfers.set(id, transfer);
    try {
      const { url, type, status, statusText, headers, body } = await send(request, transfer.controller.signal);
      reply({
        id,
        type: 'head',
        head: { url, kind: type, status, statusText, headers: [...headers], hasBody: !!body },
      });
      for (const reader = body?.getReader(); reader; ) {
        const { done, value } = await reader.read();
        if (done) break;
        reply({ id, type: 'chunk', bytes: value });
        if (transfer.paused) await transfer.paused;
      }
      reply({ id, type: 'end' });
    } catch (error) {
      reply({ id, type: 'error', message: messageOf(error) });
    } finally {
      transfers.delete(id);
    }
  }

  port.onmessage = ({ data }: MessageEvent<ToRelay>) => {
    if (data.type === 'close') return onClose();
    if (data.type === 'fetch') return void carry(data.id, data.request);
    const transfer = transfers.get(data.id);
    if (!transfer) return;
    if (data.type === 'abort') transfer.controller.abort();
    if (data.type !== 'pause') return transfer.resume?.();
    transfer.paused = new Promise((resolve) => {
      transfer.resume = resolve;
    });
  };
}

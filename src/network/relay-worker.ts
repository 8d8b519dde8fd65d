import { serveRelay } from './relay.ts';

addEventListener('message', ({ ports: [port] }) => {
  if (port) serveRelay(port, () => postMessage('closed'));
});
postMessage('ready');

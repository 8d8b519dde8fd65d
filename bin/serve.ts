import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import serveStatic from 'serve-static';

/** Any other name is a web site's, pointed at this computer so that its pages could read the policy. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const refuse = (response: ServerResponse, status: number, text: string) =>
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(text);

/** Serves the built app on loopback, and returns its address. The policy is read for each request. */
export async function serveApp(app: string, port: number, policy?: string): Promise<string> {
  const address = `http://127.0.0.1:${port}/`;
  // A package's files all bear one fixed date, so a validator made of it could pass an old version off as the new.
  const files = serveStatic(app, { etag: false, lastModified: false });

  const server = createServer((request, response) => {
    response.setHeader('content-security-policy', "frame-ancestors 'self'");
    if (!OWN_HOST.test(request.headers.host ?? '')) return refuse(response, 403, `Open AX Copilot at ${address}`);
    if (!policy || request.url?.split('?')[0] !== '/policy.json')
      return files(request, response, (error) => refuse(response, error ? 500 : 404, error?.message ?? 'Not found'));
    readFile(policy).then(
      (content) => response.writeHead(200, { 'content-type': 'application/json' }).end(content),
      () => refuse(response, 404, 'The policy cannot be read.'),
    );
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw error;
    throw new Error(
      `Port ${port} is in use. If AX Copilot is already running, open ${address}\n` +
        'If not, choose another with --port, and keep to it: the browser stores sessions by address.',
    );
  });
  return address;
}

import { expect, onTestFinished, test } from 'vitest';
import { openApp } from '../driver/index.ts';
import { serveAcrossOrigins } from '../driver/loopback.ts';
import { INPUT, RECORDED, TEXT } from '../models/korean-streams.ts';
import { sse } from '../models/wire.ts';

test('each API’s adapter loads in the worker, and one session can change between them', async () => {
  const app = await openApp({ files: { [INPUT.file_path]: 'QUARTER-FIGURES' } });
  for (const { model, events } of RECORDED) {
    const bodies: string[] = [];
    // The refusal of the second request ends the run.
    const server = await serveAcrossOrigins(({ response, body }) =>
      bodies.push(body) > 1
        ? response.writeHead(401).end('{}')
        : response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(...events)),
    );
    onTestFinished(server.stop);
    await app.ax.updateSettings({ models: [{ ...model, id: model.api, baseUrl: server.origin }] });
    await app.send();
    const log = await app.events();
    expect(log.findLast(({ type }) => type === 'model-replied')).toMatchObject({ model: model.api, text: TEXT });
    expect(bodies[1], model.api).toContain('QUARTER-FIGURES');
  }
});

import type { Api } from '../../src/worker/api.ts';
import { type Reply, say } from '../../test/driver/replies.ts';
import type { PlainApp } from './plain-app.ts';

/** Runs in the page. */
const storedText = async (hash: string) =>
  new TextDecoder().decode(await (window as unknown as { ax: Api }).ax.content(hash));

/** One run in the session on screen. Gives the time from the end of each of these replies to the next request. */
export async function play(app: PlainApp, replies: Reply[], prompt?: string): Promise<number[]> {
  app.model.requests.length = 0;
  app.model.script = (request, step) => {
    // The server keeps its requests, and collecting a long run's garbage would delay its own clock.
    request.messages = [];
    return replies[step] ?? say('Done.');
  };
  const halt = await app.send(prompt);
  const steps = app.model.requests.length - 1;
  if (steps < replies.length) throw new Error(`${steps} of ${replies.length} steps ran: ${JSON.stringify(halt)}`);
  return app.model.gaps
    .slice(app.model.gaps.length - steps)
    .slice(0, replies.length)
    .map(({ ms }) => ms);
}

/** Each call of the session on screen: how long it took, and a way to its whole output. Throws if one failed. */
export async function finishedCalls(app: PlainApp) {
  return (await app.events()).flatMap((event) => {
    if (event.type !== 'call-finished') return [];
    const { failure, whole, text } = event.result;
    if (failure) throw new Error(`A call failed: ${text}`);
    return { ms: event.ms, output: async () => (whole ? app.evaluate(storedText, whole) : text) };
  });
}

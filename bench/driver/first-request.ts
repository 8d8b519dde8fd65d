import type { App } from '../../test/driver/app.ts';
import { say } from '../../test/driver/replies.ts';

export const MOST_BYTES = { full: 12_000, compact: 2700 };

type Profile = keyof typeof MOST_BYTES;

export async function setProfile({ ax }: Pick<App, 'ax'>, profile: Profile) {
  const { models } = (await ax.getSettings()).settings;
  await ax.updateSettings({ models: models.map((model) => ({ ...model, profile })) });
}

/** The body of a new session's first request, in the mode that offers every built-in tool. */
export async function firstRequest(app: Pick<App, 'ax' | 'model' | 'workspace'>, profile: Profile) {
  await setProfile(app, profile);
  // The compact profile is for local models, which have no web.
  await app.ax.updateSettings({ mode: profile === 'full' ? 'external' : 'internal' });
  app.model.script = [say('Done.')];
  await app.ax.send(await app.ax.createSession(app.workspace), 'Do the task.');
  const request = app.model.requests.at(-1);
  const body = JSON.stringify(request);
  const skills = (await app.ax.skills()).filter(({ name }) => body.includes(`- ${name}: `)).length;
  return { bytes: Buffer.byteLength(body), tools: request?.tools?.length, skills };
}

import { onTestFinished } from 'vitest';
import { App, type AppOptions } from './app.ts';

export * from './replies.ts';

/** Opens the built app for the running test, and closes it when the test ends. */
export async function openApp(options: AppOptions = {}): Promise<App> {
  const app = await App.create(options);
  onTestFinished(() => app.close());
  await app.open();
  return app;
}

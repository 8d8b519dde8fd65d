import { onTestFinished } from 'vitest';
import { App, type AppOptions } from './app.ts';

export * from './replies.ts';

/**
 * Opens the built app for the running test, and closes it when the test ends. Caching the app takes longer than most
 * tests do, so the service worker is an empty one unless `offline` is set.
 */
export async function openApp({ offline, ...options }: AppOptions & { offline?: boolean } = {}): Promise<App> {
  const app = await App.create({ ...options, hosted: { ...(!offline && { 'sw.js': '' }), ...options.hosted } });
  onTestFinished(() => app.close());
  await app.open();
  return app;
}

import { expect, test } from 'vitest';
import type { Event, EventOf } from '../../src/agent/log/events.ts';
import type { App, AppOptions } from '../driver/app.ts';
import { openApp } from '../driver/index.ts';
import { textOf } from '../driver/model.ts';

/** Plays one scenario in a new browser, and hands its runs to the release checklist, whether or not it passes. */
export function scenario(name: string, options: AppOptions, play: (app: App) => Promise<void>): void {
  test(name, async ({ task }) => {
    const app = await openApp(options);
    try {
      await play(app);
    } finally {
      task.meta.runs = await app.ax.runs().catch(() => []);
    }
    expect(task.meta.runs).not.toEqual([]);
    expect(app.errors).toEqual([]);
  });
}

export const eventsOf = async <Type extends Event['type']>(app: App, type: Type) =>
  (await app.events()).filter((event): event is EventOf<Type> => event.type === type);

/** All that one request told the model: by default the latest. */
export const told = (app: App, index = -1): string =>
  (app.model.requests.at(index)?.messages ?? [])
    .filter(({ role }) => role !== 'assistant')
    .map(textOf)
    .join('\n');

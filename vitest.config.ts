import { defineConfig, mergeConfig } from 'vitest/config';
import app from './vite.config.ts';

export default mergeConfig(
  app,
  defineConfig({
    test: {
      projects: [
        {
          extends: true,
          test: {
            name: 'unit',
            include: ['test/**/*.test.{ts,tsx}'],
            exclude: ['test/browser/**', '**/fixtures/**'],
            setupFiles: ['fake-indexeddb/auto'],
            testTimeout: 120_000,
            hookTimeout: 120_000,
          },
        },
        {
          // These drive dist/ as it stands: `npm test` builds first, `npx vitest run` does not.
          test: {
            name: 'browser',
            include: ['test/browser/**/*.test.ts'],
            fileParallelism: false,
            sequence: { groupOrder: 1 },
            testTimeout: 240_000,
            hookTimeout: 120_000,
            expect: { poll: { timeout: 60_000 } },
          },
        },
      ],
    },
  }),
);

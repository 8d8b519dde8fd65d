import { defineConfig, mergeConfig } from 'vitest/config';
import app from './vite.config.ts';

const IN_NODE = { setupFiles: ['fake-indexeddb/auto'], testTimeout: 120_000, hookTimeout: 120_000 };

// These drive dist/ as it stands: `npm test` builds first, `npx vitest run` does not.
const IN_BROWSER = {
  fileParallelism: false,
  sequence: { groupOrder: 1 },
  testTimeout: 240_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000 } },
};

const testsIn = (folder: string) => [`test/${folder}/**/*.test.ts`];

export default mergeConfig(
  app,
  defineConfig({
    test: {
      projects: [
        {
          extends: true,
          test: {
            ...IN_NODE,
            name: 'unit',
            include: ['test/**/*.test.{ts,tsx}'],
            exclude: [...['browser', 'replay-stability', 'parity-benchmark'].flatMap(testsIn), '**/fixtures/**'],
          },
        },
        {
          extends: true,
          test: { ...IN_NODE, name: 'ReplayStability', include: testsIn('replay-stability'), testTimeout: 600_000 },
        },
        { test: { ...IN_BROWSER, name: 'browser', include: testsIn('browser') } },
        { test: { ...IN_BROWSER, name: 'ParityBenchmark', include: testsIn('parity-benchmark') } },
      ],
    },
  }),
);

import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { devPolicyPlugin } from './scripts/dev-policy-plugin.ts';
import { licencesPlugin } from './scripts/licences/plugin.ts';
import { noteShipped } from './scripts/licences/shipped.ts';
import { offlinePlugin } from './scripts/offline-plugin.ts';
import { runtimeAssets } from './scripts/runtime-assets.ts';
import { sandboxScripts } from './scripts/sandbox-scripts.ts';
import { secretRulesPlugin } from './scripts/secret-rules-plugin.ts';
import { skillsPlugin } from './scripts/skills-plugin.ts';

export default defineConfig({
  base: './',
  // One fixed address, because the browser keeps sessions by origin.
  preview: { host: '127.0.0.1', port: Number(process.env.PORT ?? 4817), strictPort: true },
  plugins: [
    react(),
    sandboxScripts(),
    runtimeAssets(),
    skillsPlugin(),
    licencesPlugin(),
    offlinePlugin(),
    devPolicyPlugin(),
  ],
  worker: { format: 'es', plugins: () => [noteShipped(), secretRulesPlugin(), skillsPlugin()] },
  // The plugins bundle the sandbox's runtimes, so they are meant to take most of the build's time.
  build: { target: 'es2023', rolldownOptions: { checks: { bundlerTimings: false } } },
});

import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { commandPlugin } from './scripts/command-plugin.ts';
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
  plugins: [
    react(),
    sandboxScripts(),
    runtimeAssets(),
    skillsPlugin(),
    licencesPlugin(),
    offlinePlugin(),
    devPolicyPlugin(),
    commandPlugin(),
  ],
  worker: { format: 'es', plugins: () => [noteShipped(), secretRulesPlugin(), skillsPlugin()] },
  // The plugins bundle the sandbox's runtimes, so they are meant to take most of the build's time.
  build: { target: 'es2023', rolldownOptions: { checks: { bundlerTimings: false } } },
});

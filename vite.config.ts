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
import { UNTIMED } from './scripts/side-build.ts';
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
  worker: {
    format: 'es',
    rolldownOptions: UNTIMED,
    plugins: () => [noteShipped(), secretRulesPlugin(), skillsPlugin()],
  },
  build: { target: 'es2023', rolldownOptions: UNTIMED },
});

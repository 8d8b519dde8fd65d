import { build, type InlineConfig, mergeConfig, type Rolldown } from 'vite';
import { noteShipped } from './licences/shipped.ts';

/** That warning comes and goes with the machine's load, and any warning stops a release. */
export const UNTIMED = { checks: { bundlerTimings: false } };

/** A bundle that is made beside the page's, and shipped with it. It prints warnings alone. */
export async function sideBuild(config: InlineConfig): Promise<Rolldown.RolldownOutput['output']> {
  const common: InlineConfig = {
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [noteShipped()],
    build: { write: false, target: 'es2023', modulePreload: false, rolldownOptions: UNTIMED },
  };
  return ((await build(mergeConfig(common, config))) as Rolldown.RolldownOutput).output;
}

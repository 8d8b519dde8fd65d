import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Kept between runs, so that no timing includes the making of a profile. */
const PROFILE = pathToFileURL(join(tmpdir(), 'ax-bench-office-profile'));

/** Converts files with one run of headless LibreOffice. Returns the text of each result by its name, and the time taken. */
export function convert(paths: string[], filter: string): { results: Map<string, string>; ms: number } {
  const folder = mkdtempSync(join(tmpdir(), 'ax-convert-'));
  try {
    const started = performance.now();
    const { error } = spawnSync('soffice', [
      `-env:UserInstallation=${PROFILE}`,
      '--headless',
      '--convert-to',
      filter,
      '--outdir',
      folder,
      ...paths,
    ]);
    const ms = performance.now() - started;
    if (error) throw new Error(`LibreOffice's soffice did not run: ${error.message}`);
    return {
      ms,
      results: new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')])),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

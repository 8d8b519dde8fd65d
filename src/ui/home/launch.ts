// What the system hands to the installed app: files from “Open with”, or the address of a shortcut or a link.
import { copyIn } from '../folders/transfer.ts';
import { startSession } from '../session/start.ts';
import { showSessionFile } from '../share/chosen-file.ts';

interface Launch {
  targetURL?: string;
  files: readonly FileSystemFileHandle[];
}

declare const launchQueue: { setConsumer(consumer: (launch: Launch) => void): void } | undefined;

async function open({ targetURL, files: handles }: Launch): Promise<void> {
  const files = await Promise.all(handles.map((handle) => handle.getFile()));
  const shared = files.find(({ name }) => /\.axsession$/i.test(name));
  if (shared) return showSessionFile(shared);
  // The system grants the files and not their folder, so the work is done on copies.
  const workspace = await copyIn(files);
  if (workspace) return void (await startSession(workspace));
  const hash = targetURL && new URL(targetURL).hash;
  if (hash) location.hash = hash;
}

export function takeLaunches(): void {
  if (typeof launchQueue === 'undefined') return;
  // Some versions of Chromium queue the last launch again on a reload. What is queued arrives within `setConsumer`.
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  let repeated = arrival?.type === 'reload';
  launchQueue.setConsumer((launch) => {
    if (!repeated) void open(launch);
  });
  repeated = false;
}

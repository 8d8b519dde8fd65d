import type { Summary } from '../../agent/log/summary.ts';
import type { Draft } from '../../worker/api/drafts.ts';
import { ax } from '../../worker/connect.ts';
import { openDialog } from '../app/dialogs.tsx';
import { AddFilesDialog, type PlacedFile } from './add-files-dialog.tsx';

/** A file, or what was dropped, which may be a directory. */
export type Attachment = File | FileSystemEntry;

const isImage = ({ path, file }: PlacedFile) => !path.includes('/') && /^image\/(png|jpeg|gif|webp)$/.test(file.type);

async function filesOf(source: Attachment): Promise<PlacedFile[]> {
  if (source instanceof File) return [{ path: source.name, file: source }];
  if (source.isFile) {
    const file = await new Promise<File>((...settle) => (source as FileSystemFileEntry).file(...settle));
    return [{ path: source.fullPath.slice(1), file }];
  }
  const reader = (source as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  const entries: FileSystemEntry[] = [];
  for (let batch = await next(); batch.length > 0; batch = await next()) entries.push(...batch);
  return (await Promise.all(entries.map(filesOf))).flat();
}

/** Adds images to the draft, and offers to copy the rest into the folder. One that is refused holds up no other. */
export async function attach(summary: Summary, sources: Attachment[], onAdd: (more: Draft) => void): Promise<void> {
  const files = (await Promise.all(sources.map(filesOf))).flat();
  const others = files.filter((file) => !isImage(file));
  if (others.length > 0) openDialog((close) => <AddFilesDialog summary={summary} files={others} onClose={close} />);
  const stored = await Promise.allSettled(
    files.filter(isImage).map(async ({ file }) => ax.attach(new Uint8Array(await file.arrayBuffer()), file.type)),
  );
  for (const image of stored) if (image.status === 'fulfilled') onAdd({ text: '', images: [image.value] });
  const refused = stored.find((image) => image.status === 'rejected');
  if (refused) throw refused.reason;
}

import { Eye } from 'lucide-react';
import type { Change } from '../../agent/log/records.ts';
import { isFile } from '../../agent/rewind/file-history.ts';
import { defineMessages, useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { openPanel } from '../session/open-panel.ts';
import { viewedFile } from './viewed-file.ts';

const labels = defineMessages({ en: (path: string) => `Open ${path}`, ko: (path) => `${path} 열기` });

/** Shows a file in the Files panel. */
export function openFile(workspace: string, path: string): void {
  viewedFile.set({ workspace, path });
  openPanel.set('files');
}

/** Opens what a change left, if that is a file. */
export function OpenFileButton({ workspace, change: { path, after } }: { workspace: string; change: Change }) {
  const label = useMessages(labels)(path);
  return isFile(after) && <IconButton icon={Eye} label={label} small onClick={() => openFile(workspace, path)} />;
}

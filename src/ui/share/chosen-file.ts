import { navigate } from '../app/location.ts';
import { createStore } from '../data/store.ts';

/** No link's digits hold a slash, so this marks an address that stands for a file. */
export const FILE_PREFIX = 'file/';

/** The session file that was chosen last, and the rest of the address that shows it. */
export const chosenFile = createStore<{ file: File; key: string } | undefined>(undefined);

export function showSessionFile(file: File): void {
  const key = FILE_PREFIX + crypto.randomUUID();
  chosenFile.set({ file, key });
  navigate(`shared/${key}`);
}

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export type Files = Record<string, string | Uint8Array>;

/** A real folder, as another program on the machine sees it. */
export function diskFolder(path: string, files: Files = {}) {
  mkdirSync(path, { recursive: true });
  const folder = {
    path,
    has: (name: string) => existsSync(join(path, name)),
    bytes: (name: string) => readFileSync(join(path, name)),
    text: (name: string) => readFileSync(join(path, name), 'utf8'),
    put(name: string, content: Files[string]) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), content);
    },
  };
  for (const [name, content] of Object.entries(files)) folder.put(name, content);
  return folder;
}

export type DiskFolder = ReturnType<typeof diskFolder>;

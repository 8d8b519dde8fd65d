// A folder in memory that behaves as Chromium's File System Access API does over a real disk.

interface FileNode {
  bytes: Uint8Array<ArrayBuffer>;
  modified: number;
}
type DirectoryNode = Map<string, FileNode | DirectoryNode>;

export interface DiskWrite {
  action: 'create-file' | 'create-directory' | 'open' | 'write' | 'close' | 'remove';
  path: string;
}

/** A string is UTF-8. A path that ends in a slash is a directory. */
export type Files = Record<string, string | Uint8Array>;

const refusal = (name: string) => new DOMException(name, name);
const REFUSED_NAME = /^\.{0,2}$|[/\\]|\.(lnk|scf|url)$/i;

export class MemoryDisk {
  readonly #root: DirectoryNode = new Map();
  readonly #foldsCase: boolean;
  #clock = 1_700_000_000_000;
  /** Raised by `kill`. Handles of an earlier life never answer again. */
  #life = 0;
  /** Paths that another program holds open, which cannot be written or removed. */
  readonly locked = new Set<string>();
  /** Called before each write takes effect. It may throw, change files, or `kill`. */
  beforeWrite: (write: DiskWrite) => void = () => {};

  constructor(files: Files = {}, { foldsCase = false } = {}) {
    this.#foldsCase = foldsCase;
    for (const [path, content] of Object.entries(files)) this.put(path, content);
  }

  /** Take a new one after a `kill`. */
  handle(name = 'project'): FileSystemDirectoryHandle {
    return this.#directoryHandle([], name, this.#life);
  }

  /** As if the browser died: the write under way does not happen, and no earlier handle ever answers again. */
  kill(): void {
    this.#life++;
  }

  /** Kills just before the write that follows `count` more. Resolves then. */
  killAfter(count: number): Promise<void> {
    let left = count;
    return new Promise((resolve) => {
      this.beforeWrite = () => {
        if (left-- !== 0) return;
        this.kill();
        resolve();
      };
    });
  }

  /** Writes as another program would. */
  put(path: string, content: string | Uint8Array = ''): void {
    const names = path.split('/');
    const last = names.pop();
    let directory = this.#root;
    for (const name of names) {
      if (!(directory.get(name) instanceof Map)) directory.set(name, new Map());
      directory = directory.get(name) as DirectoryNode;
    }
    if (last) directory.set(last, this.#file(Buffer.from(content)));
  }

  delete(path: string): void {
    const names = path.split('/');
    const parent = this.#node(names.slice(0, -1));
    if (parent instanceof Map) parent.delete(names.at(-1) as string);
  }

  has(path: string): boolean {
    return this.#node(path.split('/')) !== undefined;
  }

  bytes(path: string): Uint8Array<ArrayBuffer> | undefined {
    const node = this.#node(path.split('/'));
    return node instanceof Map ? undefined : node?.bytes;
  }

  text(path: string): string | undefined {
    const bytes = this.bytes(path);
    return bytes && Buffer.from(bytes).toString();
  }

  /** Every file as UTF-8, and every directory as `'path/': ''`. */
  snapshot(): Record<string, string> {
    const entries = (directory: DirectoryNode, prefix: string): [string, string][] =>
      [...directory].flatMap(([name, node]): [string, string][] =>
        node instanceof Map
          ? [[`${prefix}${name}/`, ''], ...entries(node, `${prefix}${name}/`)]
          : [[prefix + name, Buffer.from(node.bytes).toString()]],
      );
    return Object.fromEntries(entries(this.#root, ''));
  }

  #file(bytes: Uint8Array): FileNode {
    return { bytes: new Uint8Array(bytes), modified: this.#clock++ };
  }

  #key(directory: DirectoryNode, name: string): string {
    if (!this.#foldsCase) return name;
    return [...directory.keys()].find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;
  }

  #node(names: string[]): FileNode | DirectoryNode | undefined {
    let node: FileNode | DirectoryNode | undefined = this.#root;
    for (const name of names) node = node instanceof Map ? node.get(this.#key(node, name)) : undefined;
    return node;
  }

  #directoryAt(names: string[]): DirectoryNode {
    const node = this.#node(names);
    if (node instanceof Map) return node;
    throw refusal(node ? 'TypeMismatchError' : 'NotFoundError');
  }

  #fileAt(names: string[]): FileNode {
    const node = this.#node(names);
    if (node && !(node instanceof Map)) return node;
    throw refusal(node ? 'TypeMismatchError' : 'NotFoundError');
  }

  async #alive(life: number): Promise<void> {
    if (life !== this.#life) await new Promise(() => {});
  }

  async #write(life: number, action: DiskWrite['action'], names: string[], effect: () => void): Promise<void> {
    const path = names.join('/');
    if (life === this.#life) this.beforeWrite({ action, path });
    if (life !== this.#life) await this.#alive(life);
    if (this.locked.has(path)) throw refusal('NoModificationAllowedError');
    effect();
  }

  #directoryHandle(names: string[], ownName: string, life: number): FileSystemDirectoryHandle {
    const child = async (name: string) => {
      await this.#alive(life);
      if (REFUSED_NAME.test(name)) throw new TypeError('Name is not allowed.');
      return [...names, name];
    };
    const create = (path: string[], action: DiskWrite['action'], node: FileNode | DirectoryNode) =>
      this.#write(life, action, path, () => {
        if (!this.#node(path)) this.#directoryAt(names).set(path.at(-1) as string, node);
      });
    const listing = async () => {
      await this.#alive(life);
      return [...this.#directoryAt(names)]
        .filter(([name]) => !REFUSED_NAME.test(name))
        .map(([name, node]) =>
          node instanceof Map
            ? this.#directoryHandle([...names, name], name, life)
            : this.#fileHandle([...names, name], life),
        );
    };
    return {
      kind: 'directory',
      name: ownName,
      queryPermission: async () => 'granted',
      async *values() {
        yield* await listing();
      },
      getFileHandle: async (name: string, options?: { create?: boolean }) => {
        const path = await child(name);
        if (options?.create && !this.#node(path)) await create(path, 'create-file', this.#file(new Uint8Array()));
        this.#fileAt(path);
        return this.#fileHandle(path, life);
      },
      getDirectoryHandle: async (name: string, options?: { create?: boolean }) => {
        const path = await child(name);
        if (options?.create && !this.#node(path)) await create(path, 'create-directory', new Map());
        this.#directoryAt(path);
        return this.#directoryHandle(path, name, life);
      },
      removeEntry: async (name: string, options?: { recursive?: boolean }) => {
        const path = await child(name);
        await this.#write(life, 'remove', path, () => {
          const node = this.#node(path);
          if (!node) throw refusal('NotFoundError');
          if (node instanceof Map && node.size > 0 && !options?.recursive) throw refusal('InvalidModificationError');
          const directory = this.#directoryAt(names);
          directory.delete(this.#key(directory, name));
        });
      },
    } as unknown as FileSystemDirectoryHandle;
  }

  #fileHandle(names: string[], life: number): FileSystemFileHandle {
    const name = names.at(-1) as string;
    const parent = () => this.#directoryAt(names.slice(0, -1));
    return {
      kind: 'file',
      name,
      getFile: async () => {
        await this.#alive(life);
        const { bytes, modified } = this.#fileAt(names);
        return new File([bytes], name, { lastModified: modified });
      },
      createWritable: async () => {
        let swap = `${name}.crswap`;
        await this.#write(life, 'open', names, () => {
          this.#fileAt(names);
          for (let serial = 1; parent().has(swap); serial++) swap = `${name}.${serial}.crswap`;
          parent().set(swap, this.#file(new Uint8Array()));
        });
        const written = () => (parent().get(swap) as FileNode).bytes;
        return {
          write: async (data: BlobPart) => {
            const more =
              data instanceof Blob ? new Uint8Array(await data.arrayBuffer()) : Buffer.from(data as Uint8Array);
            await this.#write(life, 'write', names, () =>
              parent().set(swap, this.#file(Buffer.concat([written(), more]))),
            );
          },
          close: () =>
            this.#write(life, 'close', names, () => {
              parent().set(this.#key(parent(), name), this.#file(written()));
              parent().delete(swap);
            }),
          abort: async () => {
            await this.#alive(life);
            parent().delete(swap);
          },
        };
      },
    } as unknown as FileSystemFileHandle;
  }
}

// The parts of Emscripten's module that the Python runtime uses.

export interface FsNode {
  id: number;
  name: string;
  mode: number;
  parent: FsNode;
  name_next?: FsNode | null;
  node_ops: object;
  stream_ops: object;
}

export interface Stream {
  fd: number;
  node: FsNode;
  flags: number;
  position: number;
}

interface FileSystem {
  ErrnoError: new (errno: number) => Error;
  streams: (Stream | null)[];
  nameTable: (FsNode | null | undefined)[];
  createNode(parent: FsNode | null, name: string, mode: number): FsNode;
  destroyNode(node: FsNode): void;
  getPath(node: FsNode): string;
  isDir(mode: number): boolean;
  mount(type: { mount(): FsNode }, options: object, path: string): FsNode;
  mkdir(path: string): void;
  mkdirTree(path: string): void;
  chdir(path: string): void;
  chmod(path: string, mode: number): void;
  lstat(path: string): { mode: number };
  readdir(path: string): string[];
  writeFile(path: string, data: Uint8Array | string): void;
  open(path: string, flags: string): Stream;
  closeStream(fd: number): void;
  makedev(major: number, minor: number): number;
  registerDevice(device: number, operations: object): void;
  mkdev(path: string, device: number): void;
}

export interface Emscripten {
  FS: FileSystem;
  ERRNO_CODES: Record<string, number>;
  HEAPU8: Uint8Array;
  stackSave(): number;
  stackRestore(pointer: number): void;
  stringToNewUTF8(text: string): number;
  _PyRun_SimpleString(code: number): number;
}

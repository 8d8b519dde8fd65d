import type { Format } from '../format.ts';

export { read } from './read.ts';

// Reading, which Grep does to every workbook in a folder, needs neither the calculator nor the writer.
export const write: Format['write'] = async (...given) => (await import('./write.ts')).write(...given);
export const edit: Format['edit'] = async (...given) => (await import('./edit.ts')).edit(...given);
export const grids: Format['grids'] = async (bytes) => (await import('./grids.ts')).grids(bytes);
export const inspect: Format['inspect'] = async (bytes) => (await import('./inspect.ts')).inspect(bytes);

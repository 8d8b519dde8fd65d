export { edit } from './edit.ts';
export { grids, read } from './read.ts';
export { write } from './write.ts';

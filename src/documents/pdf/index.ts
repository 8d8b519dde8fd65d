import type { Format } from '../format.ts';

// Each half is large, and few tasks need both.
export const read: Format['read'] = async (...given) => (await import('./read.ts')).read(...given);
export const write: Format['write'] = async (...given) => (await import('./write.ts')).write(...given);

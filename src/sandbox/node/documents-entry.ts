// The entry of dist/runtimes/documents.js.
export { documentLibrary } from '../../documents/library.ts';
